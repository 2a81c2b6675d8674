import re
from typing import TypeVar

from django.db.models import Model, QuerySet

from games.errors import NotFound
from games.models.base import ID_PATTERN

M = TypeVar("M", bound=Model)


def is_id(text: str) -> bool:
    """Whether text is shaped like an id. Ask first, since a database chokes on some text."""
    return re.fullmatch(ID_PATTERN, text) is not None


def by_id(rows: QuerySet[M], row_id: str) -> M:
    if is_id(row_id):
        for row in rows.filter(pk=row_id):
            return row
    raise NotFound(f"There is no {rows.model._meta.verbose_name} with that id.")
