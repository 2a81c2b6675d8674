"""Keeping the next of each of the operator's repeating arenas on the list."""

from datetime import datetime, timedelta

from django.conf import settings

from games import clock
from games.infra.locks import named_lock
from games.infra.zones import moment_in, to_local

from .locking import lock_tournament
from .models import ArenaSchedule, Tournament
from .running import call_off
from .services import add_tournament

# Short races that end soon after a win, so that nobody waits long for their next.
_RACE_OPTIONS = {"time_limit_s": 300, "grace_s": 10, "idle_s": 45, "undo": "safe"}
_LOCK = "arena schedules"


def plan_arenas() -> None:
    for schedule in ArenaSchedule.objects.all():
        if not schedule.arenas.filter(finished_at=None).exists():
            _plan(schedule.pk)


def set_schedule(name: str, **columns: object) -> Tournament:
    """Create or replace the schedule with this name, and return its next arena."""
    with named_lock(_LOCK):
        end_schedule(name)
        schedule = ArenaSchedule.objects.create(name=name, **columns)
        _plan(schedule.pk)
        return schedule.arenas.get()


def end_schedule(name: str) -> bool:
    """Delete a schedule and call off its next arena. Return whether there was such a schedule."""
    with named_lock(_LOCK):
        for arena in Tournament.objects.filter(schedule__name=name, finished_at=None):
            with lock_tournament(arena.id) as locked:
                if locked.status == Tournament.Status.WAITING:
                    call_off(locked)
        return bool(ArenaSchedule.objects.filter(name=name).delete()[0])


def next_start(schedule: ArenaSchedule, after: datetime) -> datetime:
    today = to_local(after, schedule.time_zone).date()
    days = (today + timedelta(days=ahead) for ahead in range(8))
    starts = (
        moment_in(schedule.time_zone, datetime.combine(day, schedule.at))
        for day in days
        if day.weekday() in schedule.weekdays
    )
    return next(start for start in starts if start > after)


def _plan(schedule_id: str) -> None:
    with named_lock(_LOCK):
        schedule = ArenaSchedule.objects.filter(pk=schedule_id).first()
        if schedule and not schedule.arenas.filter(finished_at=None).exists():
            add_tournament(
                schedule=schedule,
                name=schedule.name,
                format=Tournament.Format.ARENA,
                public=True,
                minutes=schedule.minutes,
                scheduled_at=next_start(schedule, clock.now()),
                deal_options={"winnable": settings.POOL_SIZE > 0},
                race_options=_RACE_OPTIONS,
            )
