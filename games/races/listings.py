"""Lists of races, newest first."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from games.infra.lookup import is_id
from games.infra.paging import PAGE_SIZE, Cursor, Page, newest
from games.models import Game, Race, User


def visible_races(
    viewer: User | None,
    *,
    size: int = PAGE_SIZE,
    after: Cursor | None = None,
    statuses: Sequence[str] = (),
    player_id: str | None = None,
    public: bool = True,
) -> Page[Race]:
    """Return a page of the viewer's own races and, if `public` is set, public races."""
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


def own_races(viewer: User, *, size: int, after: Cursor | None = None) -> Page[Race]:
    return _merge([races.exclude(status="cancelled") for races in _own(viewer)], size, after)


def own_live_races(user: User, *, size: int) -> list[Race]:
    live = Race.objects.filter(due__isnull=False).select_related("deal")
    own = live.filter(pk__in=_played_by(user.id)).union(live.filter(host=user))
    return list(own.order_by("-created_at")[:size])


def in_visible_race(viewer: User | None) -> Q:
    """Return a filter for games in races that are public, or that the viewer hosts or plays in.

    Use it only on small querysets.
    """
    if viewer is None:
        return Q(race__public=True)
    has_seat = Q(Exists(Game.objects.filter(race=OuterRef("race"), user=viewer)))
    return Q(race__public=True) | Q(race__host=viewer) | has_seat


def _own(user: User) -> list[QuerySet[Race]]:
    return [Race.objects.filter(pk__in=_played_by(user.id)), Race.objects.filter(host=user)]


def _played_by(user_id: str) -> QuerySet[Game, Any]:
    return Game.objects.filter(user=user_id).values("race")


def _merge(sources: list[QuerySet[Race]], size: int, after: Cursor | None) -> Page[Race]:
    return newest(Race.objects.select_related("deal"), sources, after, size)
