"""A registry of models whose `name` is a user-chosen title that a moderator can remove."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.db.models import QuerySet


class TitledModel(NamedTuple):
    model: Any
    owner: str  # The foreign key to the user who chose the title.
    placeholder: str = ""  # A removed title is replaced with this.
    announce: Callable[[Any], None] = lambda row: None  # Called after a row's title is removed.

    def rows(self) -> QuerySet[Any]:
        rows: QuerySet[Any] = self.model.objects.exclude(name=self.placeholder)
        return rows.exclude(**{self.owner: None}).select_related(self.owner)


titled_models: list[TitledModel] = []  # Each feature appends its own in its `receivers` module.
