"""Queries for seasons, and their JSON views. The table is computed from the races on each read."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy

from games import clock
from games.accounts.selectors import user_views
from games.competitions.clubs import selectors as clubs
from games.competitions.clubs.models import Membership
from games.engine import tables
from games.engine.views import Json
from games.infra.lookup import by_id, is_id
from games.models import Game, User
from games.modes.series.models import Entrant

from .models import Night, Season

NO_SUCH_SEASON = gettext_lazy("There is no season with that id.")


def get_season(season_id: str) -> Season:
    return by_id(Season.objects.select_related("club"), season_id, NO_SUCH_SEASON)


def get_visible_season(season_id: str, viewer_id: str | None) -> Season:
    season = get_season(season_id)
    clubs.require_visible(season.club, viewer_id, NO_SUCH_SEASON)
    return season


def nights_to_come() -> QuerySet[Night]:
    nights = Night.objects.filter(status__in=Night.TO_COME)
    return nights.select_related("season").order_by("scheduled_at")


class PlayedNight(NamedTuple):
    number: int
    rounds: dict[str, tables.Round]  # by race id, without the void ones
    removed: set[str]  # those whom its host took off its standings


class Results(NamedTuple):
    """All that a season's table follows from."""

    nights: list[PlayedNight]  # in the order of their times
    users: dict[str, Json]
    excluded: set[str]  # those who are banned, deleted or removed from the club

    def totals_by_night(self) -> dict[int, dict[str, tables.Total]]:
        return {
            night.number: tables.night_totals(night.rounds.values(), night.removed | self.excluded)
            for night in self.nights
        }


def results_of(season: Season) -> Results:
    nights = season.nights.exclude(status=Night.Status.CANCELLED).exclude(series=None)
    listed = list(nights.select_related("series").order_by("scheduled_at", "number"))
    series = [night.series for night in listed if night.series]
    void = {race_id for each in series for race_id in each.void}

    games = Game.objects.filter(race__series_round__series__in=series, place__isnull=False)
    columns = ("race__series_round__series", "race", "race__absent", "user", "place", "best")
    rounds: dict[str, dict[str, tables.Round]] = defaultdict(dict)
    results: dict[str, list[tuple[str, int, int]]] = defaultdict(list)
    for series_id, race_id, absent, user_id, place, best in games.values_list(*columns):
        if race_id not in void:
            rounds[series_id].setdefault(race_id, tables.Round(results[race_id], absent))
            results[race_id].append((user_id, place or 0, best))

    removed = defaultdict(set)
    entrants = Entrant.objects.filter(series__in=series, status=Entrant.Status.REMOVED)
    for series_id, user_id in entrants.values_list("series", "user"):
        removed[series_id].add(user_id)

    played = {user_id for each in results.values() for user_id, _, _ in each}
    users = User.objects.in_bulk(played | clubs.member_ids(season.club))
    expelled = season.club.memberships.filter(role=Membership.Role.REMOVED)
    gone = {key for key, user in users.items() if not user.is_active}
    # Marks are given among the whole club, so that a name is the same in the roster and the table.
    views = user_views(users.values())
    return Results(
        [
            PlayedNight(night.number, rounds[night.series_id], removed[night.series_id])
            for night in listed
            if night.series_id and rounds[night.series_id]
        ],
        {user_id: views[user_id] for user_id in sorted(played)},
        played & (gone | {*expelled.values_list("user", flat=True)}),
    )


def standings_of(season: Season, results: Results) -> list[Json]:
    nights = results.totals_by_night()
    counted = tables.best_nights(nights, season.best_of)
    totals = tables.season_totals(nights, season.best_of)
    before_the_latest = tables.season_totals(dict(list(nights.items())[:-1]), season.best_of)
    previous = {user_id: place for place, user_id in tables.table(before_the_latest)}
    return [
        {
            "place": place,
            "previous_place": previous.get(user_id),
            "user": results.users[user_id],
            "points": totals[user_id].points,
            "cards": totals[user_id].cards,
            "nights": [
                {
                    "number": number,
                    "points": night[user_id].points,
                    "counts": number in counted[user_id],
                }
                for number, night in sorted(nights.items())
                if user_id in night
            ],
        }
        for place, user_id in tables.table(totals)
    ]


def status_of(nights: Sequence[Night]) -> str:
    return "running" if any(night.status in Night.TO_COME for night in nights) else "finished"


def season_summary(season: Season, origin: str) -> Json:
    nights = list(season.nights.all())
    return {
        "id": season.id,
        "url": f"{origin}/seasons/{season.id}",
        "name": season.name,
        "club": season.club_id,
        "status": status_of(nights),
        "rounds": season.rounds,
        "best_of": season.best_of,
        "break_s": season.break_s,
        "final": season.final_id,
        "final_size": season.final_size,
        "nights": [
            {
                "number": night.number,
                "scheduled_at": clock.timestamp(night.scheduled_at),
                "status": str(night.status),
                "series": night.series_id,
            }
            for night in nights
        ],
    }


def season_view(season: Season, origin: str) -> Json:
    return season_summary(season, origin) | {"standings": standings_of(season, results_of(season))}


def calendar_url(season: Season, viewer_id: str | None, origin: str) -> str:
    """Return the feed's address. A member's has a key, since a calendar app has no cookie."""
    membership = clubs.membership_of(season.club, viewer_id)
    key = f"?key={membership.calendar_key}" if membership else ""
    return f"{origin}/api/v1/seasons/{season.id}/calendar.ics{key}"


def subscriber_id(season_id: str, key: str) -> str | None:
    """Return the id of the member whose `calendar_url` has this key, if there is one."""
    if not is_id(key):
        return None
    found = clubs.members_of(get_season(season_id).club).filter(calendar_key=key).first()
    return found.user_id if found else None
