"""The models whose `name` is a title that a user chose, and that a moderator can remove."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.db.models import QuerySet


class TitledModel(NamedTuple):
    model: Any
    owner: str  # the field that names who chose the title
    placeholder: str = ""  # what a removed title becomes
    announce: Callable[[Any], None] = lambda row: None  # called with a row whose title was removed

    def rows(self) -> QuerySet[Any]:
        rows: QuerySet[Any] = self.model.objects.exclude(name=self.placeholder)
        return rows.select_related(self.owner)


titled_models: list[TitledModel] = []  # a feature adds its own, in its `receivers`
