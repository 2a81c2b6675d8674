"""The server's clock, in whole milliseconds since 1970. Tests replace `now_ms`."""

import time
from datetime import UTC, date, datetime, timedelta

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def now() -> datetime:
    return to_datetime(now_ms())


def today() -> date:
    return now().date()


def end_of(day: date) -> int:
    """The midnight, in UTC, that ends the day."""
    return to_ms(datetime(day.year, day.month, day.day, tzinfo=UTC) + timedelta(days=1))


def to_datetime(epoch_ms: int) -> datetime:
    return _EPOCH + epoch_ms * _MILLISECOND


def to_ms(moment: datetime) -> int:
    return (moment - _EPOCH) // _MILLISECOND


def timestamp(moment: datetime) -> str:
    """RFC 3339, in UTC with milliseconds."""
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def stopwatch(ms: int) -> str:
    """A length of time, as 1:05."""
    return f"{ms // 60_000}:{ms // 1000 % 60:02}"
