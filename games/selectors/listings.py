"""Lists of races, newest first, paged by a cursor."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple, TypeVar

from django.db.models import QuerySet

from games.models import Game, Race, User
from games.models.base import Record

from .lookup import is_id

R = TypeVar("R", bound=Record)


class Cursor(NamedTuple):
    """The last row of the page before."""

    created_at: datetime
    id: str


class Page(NamedTuple):
    races: list[Race]
    next: Cursor | None


def visible_races(
    viewer: User | None,
    *,
    size: int,
    after: Cursor | None = None,
    statuses: Sequence[str] = (),
    player_id: str | None = None,
    public: bool = True,
) -> Page:
    """Public races and the viewer's own."""
    if player_id is not None and not is_id(player_id):
        return Page([], None)
    sources = _own(viewer) if viewer else []
    if public:
        sources.append(Race.objects.filter(public=True))
    if statuses:
        sources = [races.filter(status=status) for races in sources for status in statuses]
    if player_id is not None:
        sources = [races.filter(pk__in=_played_by(player_id)) for races in sources]
    return _merge(sources, size, after)


def own_races(viewer: User, *, size: int, after: Cursor | None = None) -> Page:
    return _merge([races.exclude(status="cancelled") for races in _own(viewer)], size, after)


def _own(user: User) -> list[QuerySet[Race]]:
    return [Race.objects.filter(pk__in=_played_by(user.id)), Race.objects.filter(host=user)]


def _played_by(user_id: str) -> QuerySet[Game, Any]:
    return Game.objects.filter(user=user_id).values("race")


def _merge(sources: list[QuerySet[Race]], size: int, after: Cursor | None) -> Page:
    return Page(*newest(Race.objects.select_related("deal"), sources, size, after))


def newest(
    rows: QuerySet[R], sources: Sequence[QuerySet[R]], size: int, after: Cursor | None
) -> tuple[list[R], Cursor | None]:
    """A page of those `rows` that are in any of the sources, and the cursor to the next."""
    # Each source reads one index and stops. Joined by OR, they would scan the whole table.
    keys: set[Cursor] = set()
    for source in sources:
        if after:
            source = source.filter(created_at__lte=after.created_at).exclude(
                created_at=after.created_at, id__gte=after.id
            )
        latest = source.order_by("-created_at", "-id").values_list("created_at", "id")
        keys.update(Cursor(*key) for key in latest[: size + 1])
    page = sorted(keys, reverse=True)[:size]
    found = rows.in_bulk([key.id for key in page])
    return [found[key.id] for key in page if key.id in found], page[-1] if len(
        keys
    ) > size else None
