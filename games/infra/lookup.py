import re
from typing import TypeVar

from django.db.models import Model, QuerySet

from games.errors import NotFound
from games.models.base import ID_PATTERN

M = TypeVar("M", bound=Model)


def is_id(text: str) -> bool:
    """Checked before any query, so that text a database would choke on never reaches it."""
    return re.fullmatch(ID_PATTERN, text) is not None


def by_id(rows: QuerySet[M], row_id: str) -> M:
    if is_id(row_id):
        for row in rows.filter(pk=row_id):
            return row
    raise NotFound(f"There is no {rows.model._meta.verbose_name} with that id.")
