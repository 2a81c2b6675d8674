"""A player's totals, best times and head-to-head results, from races that the viewer may see.

Long records are cached in each worker and updated incrementally. The result is never stale, because
games that can still change are left out of the cache and added on every read.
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
from games.races.kinds import is_untimed
from games.races.listings import in_visible_race

_CONTEST = "race__contest_entry__contest"  # The lookup path from a Game to its contest.
_BEST_TIMES = 5
_MIN_RACES_TO_CACHE = 100
_CACHE_TTL_S = 24 * 60 * 60

cache = caches["records"]


@dataclass
class Record:
    races: int = 0
    cleared: int = 0
    best_times: list[Json] = field(default_factory=list)
    # These counters are keyed by the opponent's id.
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
    """A cached Record, with what is needed to check it and bring it up to date."""

    record: Record
    last_game: int = 0  # The record covers the user's games up to this id.
    unsettled: Collection[int] = ()  # It leaves out these games, which could still change.
    series: frozenset[str] = frozenset()  # The series covered. A host may yet void a round.
    void: frozenset[str] = frozenset()
    settled: int = 0  # The number of games covered.

    def is_valid(self, user: User) -> bool:
        # On PostgreSQL, a game can be committed after one with a later id.
        games = user.games.filter(pk__lte=self.last_game).exclude(pk__in=self.unsettled)
        return self.void == _void_rounds(self.series) and games.count() == self.settled


def record_of(user: User, viewer: User | None) -> Record:
    """Return the user's race statistics, from the races that `viewer` may see. They are cached."""
    if viewer and not _shares_a_private_race(user, viewer):
        viewer = None  # This viewer sees only the public record, so share its cache entry.
    # `record_version` changes when a result is held or released, which invalidates the cache.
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
        # This does not change the cache, which holds a copy.
        cached.record.add(user, games.filter(pk__in=unsettled))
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
    """Return a filter for games whose race has ended, as has their contest if they have one.

    A contest's places, and who may see its games, are final only once it has finished.
    """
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


def wins_that_set_times(games: QuerySet[Game]) -> QuerySet[Game]:
    """Return the timed wins on deals that their player could not know.

    An open deal can be studied, a shared one scouted, and an open board solved by a friend.
    """
    unseen = games.filter(status=Game.Status.WON, race__sealed=True, race__shares_deal=False)
    unaided = unseen.filter(race__open_boards=False, race__hinted=False, held="")
    return unaided.exclude(is_untimed("race__"))


def _best_times(games: QuerySet[Game]) -> list[Json]:
    unseen = wins_that_set_times(games)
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
    """Return (opponent id, races, wins, losses) for each opponent in the user's `own` games."""
    # In a contest each player has a separate race, so compare their places in the contest.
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
