import calendar
import re
from datetime import time
from typing import Any

from django.core.management.base import CommandError, CommandParser

from games.accounts.names import clean_name
from games.competitions.tournaments.models import ArenaSchedule, Tournament
from games.competitions.tournaments.schedules import end_schedule, set_schedule
from games.errors import Invalid
from games.infra.commands import DataCommand
from games.infra.zones import clean_zone, to_local

_DAYS = [day.lower() for day in calendar.day_name]


class Command(DataCommand):
    help = "Hold a public arena at the same hour on some or all days. With no name, list them."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", nargs="?")
        parser.add_argument("--at", help="Its start on a 24-hour clock, such as 19:30.")
        parser.add_argument("--zone", default="UTC", help="Such as Europe/Madrid. Default: UTC.")
        parser.add_argument(
            "--days", default=",".join(_DAYS), help="Such as tue,sat. Default: all."
        )
        parser.add_argument("--minutes", type=int, default=60, help="Its length. Default: 60.")
        parser.add_argument("--stop", action="store_true", help="Hold it no more.")

    def handle(self, *args: Any, name: str | None, stop: bool, minutes: int, **options: Any) -> str:
        if name is None:
            return "\n".join(map(_describe, ArenaSchedule.objects.all())) or "No arena repeats."
        try:
            name, zone = clean_name(name, Tournament.MAX_NAME_LENGTH), clean_zone(options["zone"])
        except Invalid as refusal:
            raise CommandError(" ".join(refusal.reasons)) from None
        if stop:
            if not end_schedule(name):
                raise CommandError(f"No repeating arena is named {name}.")
            return f"{name} repeats no more."
        if not 1 <= minutes <= Tournament.MAX_MINUTES:
            raise CommandError(f"--minutes must be from 1 to {Tournament.MAX_MINUTES}.")
        at, weekdays = _read_time(options["at"] or ""), _read_days(options["days"])
        arena = set_schedule(name, time_zone=zone, at=at, weekdays=weekdays, minutes=minutes)
        assert arena.scheduled_at is not None
        start = to_local(arena.scheduled_at, zone)
        return f"The next is on {start:%A %d %B at %H:%M} in {zone}, at /tournaments/{arena.id}"


def _describe(schedule: ArenaSchedule) -> str:
    days = ",".join(_DAYS[day][:3] for day in schedule.weekdays)
    when = f"{schedule.at:%H:%M} {schedule.time_zone}"
    return f"{schedule.name}: {when}, {days}, {schedule.minutes} minutes"


def _read_time(text: str) -> time:
    if match := re.fullmatch(r"([01]?\d|2[0-3])[:.]([0-5]\d)", text.strip()):
        return time(int(match[1]), int(match[2]))
    raise CommandError("--at must be a time on a 24-hour clock, such as 19:30.")


def _read_days(text: str) -> list[int]:
    days = set()
    for word in text.lower().replace(",", " ").split() or [""]:
        named = [number for number, day in enumerate(_DAYS) if day.startswith(word)]
        if len(named) != 1:
            raise CommandError(f"--days must be like tue,sat, and {word!r} is not a day.")
        days.update(named)
    return sorted(days)
