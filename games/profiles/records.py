"""Adding up a player's games, of those that the viewer could list.

A long record's sums are kept in the worker's cache, and only games that have ended since are
added. It is never out of date: what can still change is added afresh each time.
"""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple

from django.core.cache import caches
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from games import clock
from games.engine.views import Json
from games.models import Game, Race, User
from games.modes.series.models import Series
from games.races.listings import in_visible_race

_CONTEST = "race__contest_entry__contest"  # from a game
_BEST_TIMES = 5
_MIN_RACES_TO_CACHE = 100  # races
_CACHE_TTL_S = 24 * 60 * 60

cache = caches["records"]


@dataclass
class Record:
    races: int = 0
    cleared: int = 0
    best_times: list[Json] = field(default_factory=list)
    # By opponent's id.
    meetings: Counter[str] = field(default_factory=Counter)
    wins: Counter[str] = field(default_factory=Counter)
    losses: Counter[str] = field(default_factory=Counter)

    def add(self, user: User, games: QuerySet[Game]) -> None:
        counts = games.aggregate(races=Count("pk"), cleared=Count("pk", Q(status=Game.Status.WON)))
        if not counts["races"]:
            return
        self.races += counts["races"]
        self.cleared += counts["cleared"]
        times = self.best_times + _best_times(games)
        self.best_times = sorted(times, key=lambda time: time["best_ms"])[:_BEST_TIMES]
        for opponent_id, meetings, wins, losses in _head_to_head(user, games):
            self.meetings[opponent_id] += meetings
            self.wins[opponent_id] += wins
            self.losses[opponent_id] += losses


class _CachedRecord(NamedTuple):
    record: Record
    last_game: int = 0  # it has all of the user's games up to this id,
    unsettled: Collection[int] = ()  # except for these
    series: frozenset[str] = frozenset()  # whose hosts can still void a round
    void: frozenset[str] = frozenset()
    settled: int = 0  # how many it has

    def is_valid(self, user: User) -> bool:
        # On PostgreSQL, a game can be committed after one with a later id.
        games = user.games.filter(pk__lte=self.last_game).exclude(pk__in=self.unsettled)
        return self.void == _void_rounds(self.series) and games.count() == self.settled


def record_of(user: User, viewer: User | None) -> Record:
    if viewer and not _shares_a_private_race(user, viewer):
        viewer = None  # they see what anyone does, and that is kept once
    # A moderator may have held or released a result that is in the sums.
    key = f"record:{user.id}:{viewer and viewer.id}:{user.record_version}"
    cached: _CachedRecord | None = cache.get(key)
    if cached is None or not cached.is_valid(user):
        cached = _CachedRecord(Record())
    new = Game.objects.filter(Q(user=user, pk__gt=cached.last_game) | Q(pk__in=cached.unsettled))
    states = list(new.values_list("pk", "race__series_round__series", _is_settled()))
    if not states:
        return cached.record

    last_game = max(cached.last_game, *(pk for pk, _, _ in states))
    unsettled = [pk for pk, _, is_settled in states if not is_settled]
    series = frozenset(each for _, each, _ in states if each)
    void = cached.void | _void_rounds(series - cached.series)
    games = _counted(new.filter(pk__lte=last_game), viewer).exclude(race__in=void)
    if len(unsettled) < len(states):
        cached.record.add(user, games.exclude(pk__in=unsettled))
        if cached.record.races >= _MIN_RACES_TO_CACHE:
            settled = cached.settled + len(states) - len(unsettled)
            cached = _CachedRecord(
                cached.record, last_game, unsettled, cached.series | series, void, settled
            )
            cache.set(key, cached, _CACHE_TTL_S)
    if unsettled:
        cached.record.add(user, games.filter(pk__in=unsettled))  # the cache holds a copy
    return cached.record


def _shares_a_private_race(user: User, viewer: User) -> bool:
    if user == viewer:
        return True
    hosted = viewer.hosted_races
    in_contests = Race.objects.filter(
        contest_entry__contest__in=viewer.contest_entries.values("contest")
    )
    races = (
        viewer.games.order_by().values("race").union(hosted.values("pk"), in_contests.values("pk"))
    )
    return user.games.filter(race__in=races, race__public=False).exists()


def _is_settled() -> Any:
    """A contest's places, and who may see its games, are known only once it has finished."""
    contest_is_over = Q(race__contest_entry=None) | Q(
        race__contest_entry__contest__finished_at__isnull=False
    )
    return ~Q(race__status__in=Race.LIVE) & contest_is_over


def _void_rounds(series_ids: Collection[str]) -> frozenset[str]:
    lists = Series.objects.filter(pk__in=series_ids).values_list("void", flat=True)
    return frozenset(chain.from_iterable(lists))


def _counted(games: QuerySet[Game], viewer: User | None) -> QuerySet[Game]:
    visible = in_visible_race(viewer)
    if viewer:
        visible |= Q(Exists(viewer.contest_entries.filter(contest=OuterRef(_CONTEST))))
    finished = games.filter(visible, race__status=Race.Status.FINISHED)
    return finished.filter(race__hinted=False).exclude(race__kind="practice").order_by()


def _best_times(games: QuerySet[Game]) -> list[Json]:
    # An open deal can be studied, a shared one scouted, and an open board solved by a friend.
    unseen = games.filter(status=Game.Status.WON, race__sealed=True, race__shares_deal=False)
    unseen = unseen.filter(race__open_boards=False, held="")
    return [
        {
            "race": game.race_id,
            "variant": game.race.deal.variant,
            "at": clock.timestamp(game.race.created_at),
            "best_ms": game.best_ms,
        }
        for game in unseen.select_related("race__deal").order_by("best_ms", "pk")[:_BEST_TIMES]
    ]


def _head_to_head(user: User, own: QuerySet[Game]) -> QuerySet[Any, tuple[str, int, int, int]]:
    # In a contest each has a race of their own, and the place that counts is the contest's.
    contests = own.filter(race__contest_entry__place__isnull=False).values(_CONTEST)
    entries = Race.objects.filter(contest_entry__contest__in=contests, status=Race.Status.FINISHED)
    theirs = Game.objects.filter(race__in=own.values("race").union(entries.values("pk")))
    own_entry = user.contest_entries.filter(contest=OuterRef(_CONTEST))
    in_race = user.games.filter(race=OuterRef("race"))
    return (
        theirs.exclude(user=user)
        .alias(
            own_place=Coalesce(
                Subquery(in_race.values("place")),
                Subquery(own_entry.values("place")),
            ),
            their_place=Coalesce("race__contest_entry__place", "place"),
            own_held=Coalesce(
                Subquery(in_race.values("held")), Subquery(own_entry.values("race__games__held"))
            ),
        )
        # A held win counts for nobody, as in the ratings.
        .filter(Q(held="") | Q(their_place__gt=F("own_place")))
        .filter(Q(own_held="") | Q(their_place__lt=F("own_place")))
        .values("user_id")
        .annotate(
            races=Count("pk"),
            wins=Count("pk", Q(their_place__gt=F("own_place"))),
            losses=Count("pk", Q(their_place__lt=F("own_place"))),
        )
        .values_list("user_id", "races", "wins", "losses")
    )
