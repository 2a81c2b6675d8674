"""Extending and pausing races after an outage, so that it does not decide their results.

The race clock stops during an outage. This module also gives players time to come back.
"""

import logging
from collections.abc import Callable
from typing import NamedTuple

from django.db.models import F, QuerySet

from games import clock
from games.infra.batches import advance_each
from games.models import Game, Race

from . import notices, readiness, schedule
from .events import ending_outage
from .finish import LONG_OUTAGE_MS
from .kinds import is_untimed, policy_of
from .locking import lock_race, update_races
from .selectors import RECONNECT_MS, live_races, races_under_way

logger = logging.getLogger(__name__)

POSTPONE_BY_MS = 5 * 60 * 1000  # how long after an outage a scheduled time is moved to
UNRATED_AFTER_MS = 5 * 60 * 1000  # total outage time that makes a race unrated
_MIN_PAUSE_MS = 60 * 60 * 1000

Status = Race.Status


class Outage(NamedTuple):
    length_ms: int
    ended_ms: int  # the date, in ms since 1970
    race_ms: int  # the same moment on the race clock

    @property
    def affects_until_ms(self) -> int:
        """Return the time, in ms since 1970, until which the outage may keep players away."""
        return self.ended_ms + RECONNECT_MS + min(self.length_ms, POSTPONE_BY_MS // 2)

    @property
    def postponed_to_ms(self) -> int:
        """Return the time that affected events are postponed to: a whole minute, in epoch ms."""
        return -(-(self.ended_ms + POSTPONE_BY_MS) // 60_000) * 60_000


def compensate_for(outage: Outage) -> None:
    """Adjust all live races for an outage. Call it in the transaction that restarts the clock."""
    logger.warning("The site could take no move for %d s", outage.length_ms // 1000)
    ending_outage.send(sender=None, outage=outage)
    _extend_lobbies(outage)
    _extend_races_under_way(outage)
    if outage.length_ms >= LONG_OUTAGE_MS:
        solos = races_under_way().filter(seats=1, paused_at_ms=None)
        _change_each(solos.exclude(is_untimed()), _pause, outage)
    interrupted = races_under_way().filter(rated=True, interrupted_ms__gte=UNRATED_AFTER_MS)
    _change_each(interrupted, _unrate, outage)
    # Give workers time to renew the leases of ready players who are still connected. This comes
    # last, because workers lock a race before its games.
    soon = outage.ended_ms + readiness.GRACE_MS
    Game.objects.filter(ready_until__lt=soon).update(ready_until=soon)


def _extend_lobbies(outage: Outage) -> None:
    lobbies = live_races().filter(status=Status.WAITING)
    waiting_for_players = lobbies.filter(scheduled_at=None, seats__gt=1)
    update_races(waiting_for_players, due=F("due") + outage.length_ms)
    affected = lobbies.filter(due__lt=outage.affects_until_ms)
    _change_each(affected.filter(scheduled_at__isnull=False), _postpone, outage)
    update_races(affected, due=outage.affects_until_ms)


def _extend_races_under_way(outage: Outage) -> None:
    interrupted = {
        "interrupted_ms": F("interrupted_ms") + outage.length_ms,
        "resumed_at": outage.race_ms,
    }
    update_races(
        races_under_way().filter(status=Status.RUNNING),
        deadline_ms=F("deadline_ms") + RECONNECT_MS,
        due=F("due") + RECONNECT_MS,
        **interrupted,
    )
    update_races(
        races_under_way().filter(status=Status.COUNTDOWN),
        starts_at=clock.to_datetime(outage.ended_ms + RECONNECT_MS),
        due=outage.race_ms + RECONNECT_MS,
        clock_lag_ms=outage.ended_ms - outage.race_ms,
        **interrupted,
    )


def _pause(race: Race, outage: Outage) -> None:
    """Pause a solo race after an outage, so that it does not time out while its player is away.

    The race resumes at the player's next move, or else at a time that its policy sets.
    """
    if race.status == Status.COUNTDOWN:
        schedule.open_games(race)
    if race.status == Status.RUNNING:
        until_ms = policy_of(race).pause_ends_ms(race)
        until_ms = max(until_ms, outage.ended_ms + _MIN_PAUSE_MS)
        race.paused_at_ms = max(outage.race_ms - race.starts_ms, 0)
        race.due = outage.race_ms + until_ms - outage.ended_ms
        notices.notify_of_pause(race, until_ms)


def _postpone(race: Race, outage: Outage) -> None:
    schedule.reschedule(race, outage.postponed_to_ms, postponed=True)
    notices.notify_of_new_time(notices.POSTPONED, race)


def _unrate(race: Race, outage: Outage) -> None:
    race.rated = False
    notices.notify_of_lost_rating(race)


def _change_each(
    races: QuerySet[Race], change: Callable[[Race, Outage], None], outage: Outage
) -> None:
    """Apply `change` to each race under its lock. A failure is logged and stops no other race."""

    def change_race(race_id: str) -> None:
        with lock_race(race_id) as race:
            change(race, outage)

    advance_each(change_race, sorted(races.values_list("pk", flat=True)))
