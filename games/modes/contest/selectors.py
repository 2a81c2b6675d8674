"""Queries for contests, and their JSON views. No card is shown until a contest finishes."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.utils.translation import gettext_lazy

from games import clock
from games.accounts.namesakes import disambiguate_names
from games.accounts.selectors import user_views
from games.deals.selectors import deal_view
from games.engine.views import Json
from games.infra.lookup import by_id
from games.models import Game, Race, User
from games.races.selectors import current_games, optional_flags, player_view, result_view
from games.races.timelines import timeline_view
from games.replays.selectors import unsigned_replay

from .models import Contest, Entry

RECENT = timedelta(days=30)


def get_contest(contest_id: str) -> Contest:
    return by_id(
        Contest.objects.select_related("deal", "host"),
        contest_id,
        gettext_lazy("There is no contest with that id."),
    )


def entries_of(contest: Contest) -> QuerySet[Race]:
    """Return the contest's races, except those that were cancelled before they began."""
    return contest.races.exclude(status=Race.Status.CANCELLED)


def played_games(contest: Contest) -> list[Game]:
    games = Game.objects.filter(
        race__contest_entry__contest=contest, race__status=Race.Status.FINISHED
    )
    return list(games.select_related("user", "race__deal", "race__contest_entry"))


def recent_contests_of(user: User, *, size: int) -> list[Contest]:
    """Return contests that the user hosts or entered: open ones, then recently finished ones."""
    if not (keys := list(_contest_ids_of(user.id))):
        return []
    current = Q(finished_at=None) | Q(finished_at__gt=clock.now() - RECENT)
    contests = Contest.objects.filter(current, pk__in=keys).select_related("deal", "host")
    return list(contests.order_by(F("finished_at").desc(nulls_first=True), "closes_at")[:size])


def _contest_ids_of(user_id: str) -> QuerySet[Entry, Any]:
    entered = Entry.objects.filter(user=user_id).values_list("contest", flat=True)
    return entered.union(Contest.objects.filter(host=user_id).values_list("pk", flat=True))


def closed_and_played_out() -> QuerySet[Contest]:
    """Return the open contests that are past their closing time and have no live race."""
    live = Entry.objects.filter(contest=OuterRef("pk"), race__due__isnull=False)
    return _open().filter(~Exists(live), closes_at__lte=clock.now())


def played_by_every_seat() -> QuerySet[Contest]:
    finished = Entry.objects.filter(contest=OuterRef("pk"), race__status=Race.Status.FINISHED)
    played = finished.values("contest").annotate(count=Count("pk")).values("count")
    return _open().filter(seats__lte=Subquery(played))


def held_seats(contest: Contest, entrant_ids: Sequence[str]) -> list[str]:
    """Return [host id] if the contest still reserves a place for its host, or else []."""
    is_kept = contest.keeps_hosts_seat and contest.host.is_active
    is_open = contest.status == Contest.Status.OPEN
    return [contest.host_id] if is_kept and is_open and contest.host_id not in entrant_ids else []


def contest_view(contest: Contest, origin: str) -> Json:
    return contest_views([contest], origin)[0]


def contest_views(contests: Sequence[Contest], origin: str) -> list[Json]:
    if not contests:
        return []
    entries = Entry.objects.filter(contest__in=contests).exclude(race__status=Race.Status.CANCELLED)
    entry_of = {entry.race_id: entry for entry in entries}
    games = defaultdict(list)
    for game in current_games(entry_of):
        games[entry_of[game.race_id].contest_id].append(game)
    return [_contest_view(contest, games[contest.id], entry_of, origin) for contest in contests]


def runs(contest: Contest) -> list[Json]:
    """Return each finished game's result and progress over time, for later players to race."""
    games = played_games(contest)
    users = user_views(game.user for game in games)
    return [
        result_view(game)
        | {
            "user": users[game.user_id],
            "place": game.race.contest_entry.place,
            "race": game.race_id,
        }
        | timeline_view(game)
        for game in games
    ]


def unsigned_contest_replay(contest: Contest, games: Sequence[Game]) -> Json:
    """Merge the games' replays into one. Each player's times count from their own start."""
    parts = [unsigned_replay(game.race) for game in games]
    users = disambiguate_names([part["players"][0]["user"] for part in parts])
    rare = {name: True for game in games for name in optional_flags(game.race)}
    return parts[0] | {
        **rare,
        "race": contest.id,
        "contest": contest.id,
        "starts_at": min(part["starts_at"] for part in parts),
        "ended_ms": max(part["ended_ms"] for part in parts),
        "players": [
            part["players"][0]
            | {"user": user, "place": game.race.contest_entry.place}
            | {"race": part["race"], "starts_at": part["starts_at"]}
            for game, part, user in zip(games, parts, users, strict=True)
        ],
    }


def _open() -> QuerySet[Contest]:
    return Contest.objects.filter(status=Contest.Status.OPEN)


def _contest_view(
    contest: Contest, games: Sequence[Game], entry_of: dict[str, Entry], origin: str
) -> Json:
    users = user_views(game.user for game in games)
    return {
        "id": contest.id,
        "url": f"{origin}/contests/{contest.id}",
        "name": contest.name,
        "host": contest.host_id,
        "status": str(contest.status),
        "seats": contest.seats,
        "held_for": held_seats(contest, [game.user_id for game in games]),
        "deal": deal_view(contest.deal),
        "created_at": clock.timestamp(contest.created_at),
        "closes_at": clock.timestamp(contest.closes_at),
        "finished_at": contest.finished_at and clock.timestamp(contest.finished_at),
        **contest.race_options,
        "entries": [
            player_view(
                users[game.user_id], game.ready, game, game.progress, entry_of[game.race_id].place
            )
            | {"race": game.race_id}
            for game in games
        ],
    }
