"""The site's two clocks, in whole milliseconds.

`now_ms` is the date and time. It follows the database's clock, so all workers agree on it, and it
jumps if that clock is set. `race_ms` times races: it never runs backwards, and it stands still
while the site cannot take moves. `games.races.heartbeat` keeps both set. Until it has, as in most
tests, both are this machine's own clock.
"""

import time
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)
# On Linux, the usual monotonic clock leaves out the time that a laptop sleeps.
_STEADY_CLOCK = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)


class Setting(NamedTuple):
    """The offsets by which this process reads both clocks until its next heartbeat."""

    race_offset: int  # add it to `steady_ms` for the race clock
    date_offset: int  # add it to `steady_ms` for the date
    stops_at: int  # the race clock goes no further without another heartbeat
    lag: int  # how far the race clock is behind the date, while it runs
    is_from_heartbeat: bool = True  # false in a command, which only reads the stored clock


setting: Setting | None = None


def system_ms() -> int:
    return time.time_ns() // 1_000_000


def steady_ms() -> int:
    """Read this machine's monotonic clock, which changes to the date do not affect."""
    return time.clock_gettime_ns(_STEADY_CLOCK) // 1_000_000


def now_ms() -> int:
    """Return the date and time, in ms since 1970."""
    current = setting
    return steady_ms() + current.date_offset if current else system_ms()


def race_ms() -> int:
    """Read the race clock."""
    current = setting
    return min(steady_ms() + current.race_offset, current.stops_at) if current else now_ms()


def running_race_ms() -> int | None:
    """Read the race clock, or return None if it has stopped because heartbeats have."""
    current = setting
    if current is None:
        return now_ms()
    reading = steady_ms() + current.race_offset
    return reading if reading < current.stops_at else None


def is_stopped() -> bool:
    return running_race_ms() is None


def lag_ms() -> int:
    """Return how far the race clock is behind the date. Each outage increases this."""
    return setting.lag if setting else 0


def now() -> datetime:
    return to_datetime(now_ms())


def today() -> date:
    return now().date()


def end_of(day: date) -> int:
    """Return the UTC midnight that ends the day, in ms since 1970."""
    return to_ms(datetime(day.year, day.month, day.day, tzinfo=UTC) + timedelta(days=1))


def to_datetime(epoch_ms: int) -> datetime:
    return _EPOCH + epoch_ms * _MILLISECOND


def to_ms(moment: datetime) -> int:
    return (moment - _EPOCH) // _MILLISECOND


def timestamp(moment: datetime) -> str:
    """Format a datetime as RFC 3339, in UTC with milliseconds."""
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def stopwatch(ms: int) -> str:
    """Format a duration as minutes and seconds, such as 1:05."""
    return f"{ms // 60_000}:{ms // 1000 % 60:02}"
