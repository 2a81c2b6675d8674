"""Lists of races, newest first, paged by a cursor."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import QuerySet

from games.models import Game, Race, User

from .lookup import is_id


class Cursor(NamedTuple):
    """The last race of the page before."""

    created_at: datetime
    race_id: str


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
) -> Page:
    """Public races and the viewer's own."""
    if player_id is not None and not is_id(player_id):
        return Page([], None)
    sources = [Race.objects.filter(public=True), *(_own(viewer) if viewer else [])]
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
    # Each source reads one index and stops. Joined by OR, they would scan the whole table.
    keys: set[Cursor] = set()
    for races in sources:
        if after:
            races = races.filter(created_at__lte=after.created_at).exclude(
                created_at=after.created_at, id__gte=after.race_id
            )
        newest = races.order_by("-created_at", "-id").values_list("created_at", "id")
        keys.update(Cursor(*key) for key in newest[: size + 1])
    page = sorted(keys, reverse=True)[:size]
    found = Race.objects.select_related("deal").in_bulk([key.race_id for key in page])
    races_on_page = [found[key.race_id] for key in page if key.race_id in found]
    return Page(races_on_page, page[-1] if len(keys) > size else None)
