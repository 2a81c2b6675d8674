"""Reading the race clock that the workers share, and setting this process's clocks by it.

The database holds the race clock as the latest heartbeat left it. Each process runs it on from
there by a clock that nobody can set, but for no longer than `outage_after`.
"""

from typing import NamedTuple

from django.conf import settings
from django.db import connection

from games import clock
from games.infra.db import is_sqlite
from games.models import RaceClock

OUTAGE_AFTER_MS = round(settings.WAITS.outage_after * 1000)
# Two clocks that differ by more than this have not drifted apart: one of them has been set.
STEP_MS = 500
_ROUNDING_MS = 2


class DatabaseTime(NamedTuple):
    """The database's time, and the two moments on this machine's steady clock around it."""

    ms: int
    asked_at: int
    answered_at: int

    @property
    def offset(self) -> int:
        return self.ms - self.answered_at


def database_time() -> DatabaseTime:
    asked_at = clock.steady_ms()
    if is_sqlite():
        return DatabaseTime(clock.system_ms(), asked_at, clock.steady_ms())
    with connection.cursor() as cursor:
        cursor.execute("SELECT floor(extract(epoch FROM clock_timestamp()) * 1000)::bigint")
        return DatabaseTime(cursor.fetchone()[0], asked_at, clock.steady_ms())


def race_offset(stored: RaceClock, now: DatabaseTime) -> int | None:
    """Work out what to add to the steady clock for the race clock. None means an outage.

    Every estimate errs on the early side, and the latest is taken. So the clock never runs
    backwards, and workers that follow each other do not drive it ahead.
    """
    at, own = now.answered_at, clock.setting
    age = now.ms - stored.beat_ms
    if own and at + own.race_offset < own.stops_at:
        # Our own clock is good, and the stored one only corrects it for drift.
        is_behind = _ROUNDING_MS < stored.race_ms + age - at - own.race_offset < STEP_MS
        return max(own.race_offset, stored.race_ms + (age if is_behind else 0) - at)
    if 0 <= age < OUTAGE_AFTER_MS:
        return max(stored.race_ms + age, own.stops_at if own else 0) - at
    return None


def follow_the_workers() -> None:
    """Set the clocks of a process that has no heartbeat of its own, such as a command."""
    if clock.setting and (clock.setting.is_from_heartbeat or not clock.is_stopped()):
        return
    if stored := RaceClock.objects.first():
        now, stops_at = database_time(), stored.race_ms + OUTAGE_AFTER_MS
        offset = race_offset(stored, now)
        if offset is None:
            offset = stops_at - now.answered_at
        clock.setting = clock.Setting(offset, now.offset, stops_at, stored.lag_ms, False)
