"""Finding a row by an id that came from a client."""

import re
from typing import TypeVar

from django.db.models import Model, QuerySet

from games.errors import NotFound, Translatable
from games.models.base import ID_PATTERN

M = TypeVar("M", bound=Model)


def is_id(text: str) -> bool:
    """Return whether the text is shaped like an id. Other text can make a query raise an error."""
    return re.fullmatch(ID_PATTERN, text) is not None


def by_id(rows: QuerySet[M], row_id: str, missing: Translatable) -> M:
    """Return the row with this id, or raise `NotFound` with the sentence `missing`."""
    for row in rows.filter(pk=row_id) if is_id(row_id) else ():
        return row
    raise NotFound(missing)
