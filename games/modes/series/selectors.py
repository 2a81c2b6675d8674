"""Queries for series, and their JSON views. Standings are computed from the races on each read."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet, Subquery
from django.utils.translation import gettext_lazy

from games import clock
from games.accounts.selectors import user_views
from games.engine.standings import points, ranks
from games.engine.views import Json
from games.errors import NotFound
from games.infra.lookup import by_id
from games.infra.paging import Cursor, Page, newest
from games.models import Game, Race, User

from .kinds import kind_of
from .models import Entrant, Series

NO_SUCH_SERIES = gettext_lazy("There is no series with that id.")


def get_series(series_id: str) -> Series:
    return by_id(Series.objects.all(), series_id, NO_SUCH_SERIES)


def readers_of(series_id: str) -> Collection[str] | None:
    series = get_series(series_id)
    return kind_of(series).readers(series)


def require_visible_series(series_id: str, viewer_id: str | None) -> None:
    """Raise `NotFound`, as for a series that does not exist, unless this viewer may see it."""
    readers = readers_of(series_id)
    if readers is not None and viewer_id not in readers:
        raise NotFound(NO_SUCH_SERIES)


def between_rounds() -> QuerySet[Series]:
    """Return the running series that have no live round."""
    live = Race.objects.filter(series_round__series=OuterRef("pk"), due__isnull=False)
    return Series.objects.filter(~Exists(live), status=Series.Status.RUNNING)


def series_of(user: User) -> QuerySet[Series]:
    """Return the ordinary series that the user hosts, plays in, has left or has asked to join."""
    entered = user.entries.exclude(status=Entrant.Status.REMOVED).order_by().values("series")
    own = entered.union(user.hosted_series.values("pk"))
    return Series.objects.filter(pk__in=own, kind=Series.ORDINARY)


def running_series_of(user: User) -> QuerySet[Series]:
    """Return the running series that the user is still in: unscheduled first, then by start."""
    left = user.entries.filter(status=Entrant.Status.LEFT).exclude(series__host=user)
    running = (
        series_of(user).filter(status=Series.Status.RUNNING).exclude(pk__in=left.values("series"))
    )
    awaited = Race.objects.filter(series_round__series=OuterRef("pk"), status=Race.Status.WAITING)
    timed = running.annotate(starts_at=Subquery(awaited.values("scheduled_at")[:1]))
    return timed.order_by(F("starts_at").asc(nulls_first=True), "-created_at")


def series_page(user: User, after: Cursor | None = None) -> Page[Series]:
    return newest(Series.objects.all(), [series_of(user)], after)


def races_of(series: Series) -> list[Race]:
    return list(series.races.select_related("series_round").order_by("series_round__position"))


def entrants_of(series: Series) -> QuerySet[Entrant]:
    """Return the series' entrants, except deleted and banned users."""
    return series.entrants.filter(user__is_active=True).select_related("user")


def series_view(series: Series, origin: str) -> Json:
    all_races = races_of(series)
    races = [race for race in all_races if race.status != Race.Status.CANCELLED]
    scheduled_at = all_races[0].scheduled_at if all_races else None
    entrants = list(entrants_of(series))
    users = user_views(each.user for each in entrants)
    return {
        "id": series.id,
        "url": f"{origin}/series/{series.id}",
        "name": series.name,
        "host": series.host_id,
        "status": str(series.status),
        "rounds": series.rounds,
        "end_early": series.end_early,
        "seats": series.race_options["seats"],
        "created_at": clock.timestamp(series.created_at),
        "scheduled_at": scheduled_at and clock.timestamp(scheduled_at),
        "races": [race.id for race in races],
        "schedule": [_round_view(race, series) for race in races],
        "standings": standings(series, races, entrants),
        **{
            status.value: [users[each.user_id] for each in entrants if each.status == status]
            for status in (Entrant.Status.ASKING, Entrant.Status.REMOVED)
        },
        **kind_of(series).describe(series),
    }


def standings(series: Series, races: Sequence[Race], entrants: Sequence[Entrant]) -> list[Json]:
    """Return a row for each player, ranked by total points and then by total cards scored."""
    results = _results([race for race in races if race.id not in series.void])
    users = user_views(each.user for each in entrants)
    rows: list[Json] = []
    for entrant in entrants:
        own = results[entrant.user_id]
        is_playing = entrant.status == Entrant.Status.PLAYING
        if is_playing or (own and entrant.status != Entrant.Status.REMOVED):
            rows.append(
                {
                    "user": users[entrant.user_id],
                    "playing": is_playing,
                    "points": sum(result["points"] for result in own.values()),
                    "cards": sum(result["best"] for result in own.values()),
                    "results": own,
                }
            )
    places = ranks([(-row["points"], -row["cards"]) for row in rows])
    placed = [{"place": place, **row} for place, row in zip(places, rows, strict=True)]
    return sorted(placed, key=lambda row: row["place"])


def _results(races: Sequence[Race]) -> dict[str, dict[str, Json]]:
    """Return {user id: {race id: {"place", "points", "best"}}} for these races' finished games."""
    rounds: dict[str, list[Any]] = defaultdict(list)
    games = Game.objects.filter(race__in=races, place__isnull=False)
    for race_id, *game in games.values_list("race", "user", "place", "best"):
        rounds[race_id].append(game)
    results: dict[str, dict[str, Json]] = defaultdict(dict)
    for race in races:
        rows = rounds[race.id]
        scored = points([place for _, place, _ in rows], race.absent)
        for (user_id, place, best), won in zip(rows, scored, strict=True):
            results[user_id][race.id] = {"place": place, "points": won, "best": best}
    return results


def _round_view(race: Race, series: Series) -> Json:
    is_void = race.id in series.void
    return {
        "race": race.id,
        "number": race.series_round.number,
        "status": race.status,
        "void": is_void,
    }
