"""Reading the race clock that all workers share, and setting this process's clocks from it.

The database holds the race clock's reading at the latest heartbeat. Each process advances that
reading with its monotonic clock, for at most `WAITS.outage_after`.
"""

from typing import NamedTuple

from django.conf import settings
from django.db import connection

from games import clock
from games.infra.db import is_sqlite
from games.models import RaceClock

# A difference between two clocks above this is not drift: one of them has been changed.
STEP_MS = 500
_ROUNDING_MS = 2


class DatabaseTime(NamedTuple):
    """The database's time, with this machine's steady clock before and after the query."""

    ms: int
    asked_at: int
    answered_at: int

    @property
    def offset(self) -> int:
        return self.ms - self.answered_at


def outage_after_ms() -> int:
    return round(settings.WAITS.outage_after * 1000)


def database_time() -> DatabaseTime:
    asked_at = clock.steady_ms()
    if is_sqlite():
        return DatabaseTime(clock.system_ms(), asked_at, clock.steady_ms())
    with connection.cursor() as cursor:
        cursor.execute("SELECT floor(extract(epoch FROM clock_timestamp()) * 1000)::bigint")
        return DatabaseTime(cursor.fetchone()[0], asked_at, clock.steady_ms())


def race_offset(stored: RaceClock, now: DatabaseTime) -> int | None:
    """Return the ms to add to the monotonic clock to get race time, or None during an outage.

    Each estimate of race time errs on the early side, and the one furthest ahead is used. So race
    time never runs backwards, and workers that read each other's heartbeats do not push it ahead.
    """
    at, own = now.answered_at, clock.setting
    age = now.ms - stored.beat_ms
    if own and at + own.race_offset < own.stops_at:
        # This process's clock is still running, so the stored one only corrects its drift.
        is_behind = _ROUNDING_MS < stored.race_ms + age - at - own.race_offset < STEP_MS
        return max(own.race_offset, stored.race_ms + (age if is_behind else 0) - at)
    if 0 <= age < outage_after_ms():
        return max(stored.race_ms + age, own.stops_at if own else 0) - at
    return None


def sync_from_database() -> None:
    """Set the clocks from the database in a process with no heartbeat, such as a command."""
    if clock.setting and (clock.setting.is_from_heartbeat or not clock.is_stopped()):
        return
    if stored := RaceClock.objects.first():
        now, stops_at = database_time(), stored.race_ms + outage_after_ms()
        offset = race_offset(stored, now)
        if offset is None:
            offset = stops_at - now.answered_at
        clock.setting = clock.Setting(offset, now.offset, stops_at, stored.lag_ms, False)
