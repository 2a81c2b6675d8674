"""Updating ratings when a rated race finishes, and rebuilding them from all rated races."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import Count, F, Max, Q

from games import clock
from games.engine.ratings import MEETINGS_WINDOW_MS, Change, Ledger, Outcome, Skill
from games.infra.locks import named_lock
from games.models import Game, Race, Rating, Recount

from .selectors import anchors

_LOCK = "ratings"  # Take this lock after a race's lock, never before.
_RATING_FIELDS = ("rating_before", "rating_after")
_ANCHOR_SIGMA = 25  # the benchmark of the house bots holds their ratings to this
_BATCH = 200  # On SQLite, moves wait for each batch.


class Rebuilt(NamedTuple):
    races: int
    players: int
    corrected: int  # The number of stored ratings that were wrong.


def rate_race(race: Race, games: Sequence[Game]) -> None:
    """Update the players' ratings as a race finishes. The caller saves the race and its games."""
    assert race.starts_at is not None
    user_ids, starts_ms = [game.user_id for game in games], clock.to_ms(race.starts_at)
    with named_lock(_LOCK):
        counted = Race.objects.filter(rating_order__isnull=False)
        race.rating_order = counted.aggregate(last=Max("rating_order", default=0))["last"] + 1
        ledger = Ledger()
        ledger.skills = {each.pk: each.skill for each in Rating.objects.filter(pk__in=user_ids)}
        if any(game.user.house_level for game in games):
            fixed = {each.pk: each.skill for each in anchors()}
            ledger.anchors, ledger.skills = set(fixed), ledger.skills | fixed
        ledger.meetings[frozenset(user_ids)] = _recent_meetings(starts_ms, user_ids)
        changes = _record(ledger, starts_ms, games)
        _store({user_id: ledger.skills[user_id] for user_id in changes})
    for game in games:
        game.rating_before, game.rating_after = changes.get(game.user_id, (None, None))


def set_anchor(user_id: str, rating: int) -> None:
    """Fix a house bot's rating, against which the other bots' are measured."""
    columns = {"mu": rating, "sigma": _ANCHOR_SIGMA, "shown": rating}
    with named_lock(_LOCK):
        Rating.objects.update_or_create(columns, columns | {"races": 0}, user_id=user_id)


def rebuild() -> Rebuilt:
    """Recompute every rating from the finished races, and correct those that differ."""
    while not (rebuilt := _try_to_rebuild()):
        pass
    return rebuilt


def _try_to_rebuild() -> Rebuilt | None:
    """Recompute all ratings, save those that differ, and return counts of the work done.

    Return None, saving no Rating, if another recount job finished in the meantime.
    """
    done = Recount.objects.filter(is_done=True)
    recount, done_before = _Recount(), done.count()
    recount.catch_up()  # Do the slow part before taking the lock.
    with named_lock(_LOCK):
        if done.count() != done_before:
            return None
        recount.catch_up()
        skills = recount.ledger.skills
        rows = Rating.objects.values_list("pk", *Skill._fields, "shown")
        stored = {user_id: tuple(numbers) for user_id, *numbers in rows}
        wrong = {
            user_id: skill
            for user_id, skill in skills.items()
            if stored.pop(user_id, None) != (*skill, skill.shown)
        }
        _store(wrong)
        for unfounded in stored:
            Rating.objects.filter(pk=unfounded).delete()
    return Rebuilt(recount.races, len(skills), len(wrong) + len(stored))


class _Recount:
    def __init__(self) -> None:
        self.ledger, self.races, self.last_order = Ledger(), 0, 0

    def catch_up(self) -> None:
        """Add the rated races not yet seen to `ledger`, in order, and fix their games' ratings."""
        for anchor in anchors().exclude(pk__in=self.ledger.anchors):
            self.ledger.anchors.add(anchor.pk)
            self.ledger.skills[anchor.pk] = anchor.skill._replace(races=0)
        later = Game.objects.annotate(
            rating_order=F("race__rating_order"), starts_at=F("race__starts_at")
        )
        fields = ("pk", "rating_order", "starts_at", "held", *Outcome._fields, *_RATING_FIELDS)
        rows = later.filter(rating_order__gt=self.last_order).order_by("rating_order", "pk")
        log = rows.values_list(*fields, named=True).iterator()
        wrong = []
        for order, games in groupby(log, attrgetter("rating_order")):
            wrong += self._count(list(games))
            self.last_order = order
        for first in range(0, len(wrong), _BATCH):
            Game.objects.bulk_update(wrong[first : first + _BATCH], _RATING_FIELDS)

    def _count(self, games: list[Any]) -> list[Game]:
        """Add one race to `ledger`. Return unsaved, corrected Games where a rating was wrong."""
        self.races += 1
        changes = _record(self.ledger, clock.to_ms(games[0].starts_at), games)
        right = {game: changes.get(game.user_id, (None, None)) for game in games}
        return [
            Game(pk=game.pk, rating_before=before, rating_after=after)
            for game, (before, after) in right.items()
            if (game.rating_before, game.rating_after) != (before, after)
        ]


def _record(ledger: Ledger, starts_ms: int, games: Sequence[Any]) -> dict[str, Change]:
    """Add a race to the ratings in `ledger`, and return each player's rating change by user id.

    Return {} if a winner's result is withheld (`held`). A withheld loss still counts, or a player
    could escape a loss by getting it withheld.
    """
    if any(game.held and game.place == 1 for game in games):
        return {}
    return ledger.record(
        starts_ms, [Outcome(each.user_id, each.place, each.best) for each in games]
    )


def _recent_meetings(starts_ms: int, user_ids: Sequence[str]) -> list[int]:
    """Return the start times, in ms, of recent races that rated exactly this set of players."""
    counted = Game.objects.filter(
        user=user_ids[0],
        rating_after__isnull=False,
        race__starts_at__gt=clock.to_datetime(starts_ms - MEETINGS_WINDOW_MS),
    )
    races = Game.objects.filter(race__in=counted.values("race")).values("race", "race__starts_at")
    races = races.annotate(players=Count("pk"), same=Count("pk", filter=Q(user__in=user_ids)))
    meetings = races.filter(players=len(user_ids), same=len(user_ids))
    return [clock.to_ms(at) for meeting in meetings if (at := meeting["race__starts_at"])]


def _store(skills: dict[str, Skill]) -> None:
    Rating.objects.bulk_create(
        (
            Rating(user_id=key, shown=skill.shown, **skill._asdict())
            for key, skill in skills.items()
        ),
        batch_size=_BATCH,
        update_conflicts=True,
        unique_fields=["user"],
        update_fields=[*Skill._fields, "shown"],
    )
