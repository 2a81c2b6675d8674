"""Cursor pagination. A cursor identifies the last row returned, so every page costs the same."""

import re
from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, Self, TypeVar

from django.db.models import Q, QuerySet
from django.utils.translation import gettext_lazy

from games import clock
from games.errors import Invalid
from games.models.base import ID_PATTERN, Record

T = TypeVar("T")
U = TypeVar("U")
R = TypeVar("R", bound=Record)

PAGE_SIZE = 20

_CURSOR = re.compile(rf"((?:(?:[0-9]{{1,14}}|-[0-9]{{1,6}})\.){{1,3}})({ID_PATTERN})")
_BAD_CURSOR = {
    "cursor": [gettext_lazy("This link to a later page is damaged. Start from the first page.")]
}


class Cursor(NamedTuple):
    """A position in a list: a row's sort values, and its id to break ties."""

    numbers: tuple[int, ...]
    id: str

    def __str__(self) -> str:
        return ".".join(map(str, (*self.numbers, self.id)))

    def key(self, length: int) -> tuple[Any, ...]:
        """Return the cursor as (*sort values, id). Raise `Invalid` if that is not `length` long."""
        if len(self.numbers) != length - 1:
            raise Invalid(_BAD_CURSOR)
        return (*self.numbers, self.id)

    @classmethod
    def parse(cls, text: str | None) -> Self | None:
        if not text:
            return None
        if match := _CURSOR.fullmatch(text):
            return cls(tuple(map(int, match[1].split(".")[:-1])), match[2])
        raise Invalid(_BAD_CURSOR)


class Page(NamedTuple, Generic[T]):
    rows: list[T]
    next: Cursor | None

    def viewed(self, view: Callable[[T], U]) -> "Page[U]":
        return Page([view(row) for row in self.rows], self.next)


def newest(
    rows: QuerySet[R], sources: Sequence[QuerySet[R]], after: Cursor | None, size: int = PAGE_SIZE
) -> Page[R]:
    """Return a page of the rows that match any queryset in `sources`, newest first.

    The objects themselves are loaded through `rows`, and any that it excludes are left out.
    """
    if after and (len(after.numbers) != 1 or after.numbers[0] < 0):
        raise Invalid(_BAD_CURSOR)
    # Each source is queried separately so that it can use an index. An OR would scan the table.
    keys: set[Cursor] = set()
    for source in sources:
        if after:
            moment = clock.to_datetime(after.numbers[0])
            source = source.filter(created_at__lte=moment).exclude(
                created_at=moment, id__gte=after.id
            )
        latest = source.order_by("-created_at", "-id").values_list("created_at", "id")
        keys.update(Cursor((clock.to_ms(at),), row_id) for at, row_id in latest[: size + 1])
    page = sorted(keys, reverse=True)[:size]
    found = rows.in_bulk([key.id for key in page])
    following = page[-1] if len(keys) > size else None
    return Page([found[key.id] for key in page if key.id in found], following)


def in_order(
    rows: QuerySet[Any, T], order: Sequence[str], after: Cursor | None, size: int = PAGE_SIZE
) -> Page[T]:
    """Return a page of rows. `order` is as for `order_by`: integer fields, and then an id."""
    if after:
        rows = rows.filter(_beyond(order, after.key(len(order)), later=True))
    found = list(rows.order_by(*order)[: size + 1])
    if len(found) <= size:
        return Page(found, None)
    *numbers, row_id = _key(found[size - 1], order)
    return Page(found[:size], Cursor(tuple(numbers), row_id))


def ranked(
    rows: QuerySet[Any, T], order: Sequence[str], after: Cursor | None, size: int = PAGE_SIZE
) -> Page[tuple[int, T]]:
    """Return a page of (place, row) pairs. Rows that tie on all but the id share a place."""
    page = in_order(rows, order, after, size)
    keys = [_key(row, order) for row in page.rows]
    ahead = before = 0
    if after and keys:
        *numbers, row_id = keys[0]
        ahead = _count_ahead(rows, order[:-1], numbers)
        ties = rows.filter(*zip(map(_name, order), numbers, strict=False))
        before = ahead + ties.filter(_beyond(order[-1:], [row_id])).count()
    places: dict[tuple[Any, ...], int] = {}
    for index, key in enumerate(keys):
        places.setdefault(key[:-1], 1 + (before + index if index else ahead))
    placed = [(places[key[:-1]], row) for key, row in zip(keys, page.rows, strict=True)]
    return Page(placed, page.next)


def place_of(row: Any, rows: QuerySet[Any], order: Sequence[str]) -> int:
    return 1 + _count_ahead(rows, order[:-1], _key(row, order)[:-1])


def _count_ahead(rows: QuerySet[Any], order: Sequence[str], key: Sequence[Any]) -> int:
    return rows.filter(_beyond(order, key)).count()


def _key(row: Any, order: Sequence[str]) -> tuple[Any, ...]:
    return tuple(getattr(row, _name(field)) for field in order)


def _name(field: str) -> str:
    return field.lstrip("-")


def _beyond(order: Sequence[str], key: Sequence[Any], *, later: bool = False) -> Q:
    """Return a filter for the rows that sort before `key`, or after `key` if `later` is set."""
    name, comparison = _name(order[0]), "lt" if order[0].startswith("-") == later else "gt"
    beyond = Q((f"{name}__{comparison}", key[0]))
    if len(order) == 1:
        return beyond
    # The redundant bound lets the database start its index scan at the key.
    reached = Q((f"{name}__{comparison}e", key[0]))
    return reached & (beyond | _beyond(order[1:], key[1:], later=later))
