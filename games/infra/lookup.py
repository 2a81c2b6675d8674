import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from django.db.models import Model, QuerySet

from games.errors import NotFound
from games.models.base import ID_PATTERN

M = TypeVar("M", bound=Model)


def is_id(text: str) -> bool:
    """Whether text is shaped like an id. Ask first, since a database chokes on some text."""
    return re.fullmatch(ID_PATTERN, text) is not None


def by_id(rows: QuerySet[M], row_id: str) -> M:
    return found_by_id(rows.model, lambda key: rows.filter(pk=key), row_id)


def found_by_id(model: type[M], find: Callable[[str], Iterable[M]], row_id: str) -> M:
    for row in find(row_id) if is_id(row_id) else ():
        return row
    raise NotFound(f"There is no {model._meta.verbose_name} with that id.")
