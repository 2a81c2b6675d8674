"""The heartbeat that keeps the race clock running while any worker can write to the database."""

from django.db import transaction

from games import clock
from games.models import RaceClock

from . import outages
from .locking import update_races
from .raceclock import STEP_MS, DatabaseTime, database_time, outage_after_ms, race_offset
from .selectors import races_under_way


def stop_clock() -> None:
    """Stop this process's copy of the clock that times races, until its first call to `beat`."""
    clock.setting = clock.Setting(0, clock.system_ms() - clock.steady_ms(), stops_at=0, lag=0)


def beat() -> None:
    """Advance the shared race clock in the database, and set this process's clocks from it.

    If the clock had stopped because of an outage, extend deadlines and restart it.
    """
    while not _try_to_beat():
        pass  # another worker wrote first, so read again


def _try_to_beat() -> bool:
    if not (stored := RaceClock.objects.first()):
        now_ms = database_time().ms
        RaceClock.objects.get_or_create(
            pk=1, defaults={"race_ms": now_ms, "beat_ms": now_ms, "lag_ms": 0}
        )
        return False
    now = database_time()
    if (offset := race_offset(stored, now)) is None:
        return _end_outage(stored, now)
    race_ms, lag_ms = max(stored.race_ms, now.asked_at + offset), now.offset - offset
    if abs(lag_ms - stored.lag_ms) <= STEP_MS + now.answered_at - now.asked_at:
        lag_ms = stored.lag_ms
        # This uses no transaction, so that a worker that hangs holds no lock on the row.
        is_stored = _replace(stored, race_ms, now.ms, lag_ms)
    else:  # the system date was changed, so clients need the new deadlines
        with transaction.atomic():
            if is_stored := _replace(stored, race_ms, now.ms, lag_ms):
                update_races(races_under_way())
    if is_stored:
        clock.setting = clock.Setting(offset, offset + lag_ms, race_ms + outage_after_ms(), lag_ms)
    return is_stored


def _end_outage(stored: RaceClock, now: DatabaseTime) -> bool:
    """Restart the race clock after an outage, and extend the deadlines that were affected.

    Return False if another worker did so first.
    """
    race_ms = stored.race_ms + outage_after_ms()
    # If the date was set back during the outage, its length is unknown.
    outage = outages.Outage(max(now.ms - stored.beat_ms, outage_after_ms()), now.ms, race_ms)
    with transaction.atomic():
        if not _replace(stored, race_ms, now.ms, now.ms - race_ms):
            return False
        # Stop the clock here, so that no other thread applies a deadline before the commit.
        _hold_clock(race_ms, now)
        outages.compensate_for(outage)
        # Extending deadlines may take seconds. Count them in this outage, or they would start
        # another.
        now = database_time()
        RaceClock.objects.update(beat_ms=now.ms, lag_ms=now.ms - race_ms)
        held = _hold_clock(race_ms, now)
    clock.setting = held._replace(stops_at=race_ms + outage_after_ms())
    return True


def _hold_clock(race_ms: int, now: DatabaseTime) -> clock.Setting:
    """Stop this process's race clock at `race_ms`, and set its wall clock from the database.

    Return the new clock setting.
    """
    clock.setting = clock.Setting(race_ms - now.answered_at, now.offset, race_ms, now.ms - race_ms)
    return clock.setting


def _replace(stored: RaceClock, race_ms: int, beat_ms: int, lag_ms: int) -> bool:
    """Update the clock's row. Return False if another worker has changed it since it was read."""
    unchanged = RaceClock.objects.filter(race_ms=stored.race_ms, beat_ms=stored.beat_ms)
    return bool(unchanged.update(race_ms=race_ms, beat_ms=beat_ms, lag_ms=lag_ms))
