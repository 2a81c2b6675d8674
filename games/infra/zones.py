"""Time zones, and times on a zone's own clocks."""

from datetime import UTC, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.utils.translation import gettext

from games.errors import Invalid


@cache
def zone_names() -> dict[str, str]:
    """Return the IANA names of time zones, by their lower-case form."""
    names = available_timezones() - {"localtime", "Factory"}
    return {name.lower(): name for name in sorted(names)}


def clean_zone(text: str) -> str:
    """Return a zone's IANA name, however it was spaced or capitalized, or raise `Invalid`."""
    if name := zone_names().get("_".join(text.lower().split())):
        return name
    problem = gettext("That is not a time zone. Write it like Europe/Madrid or America/Chicago.")
    raise Invalid({"time_zone": [problem]})


def moment_in(zone: str, local: datetime) -> datetime:
    """Return the moment at which a zone's clocks show this naive time.

    If they show it twice, it is the first. If they skip it, it is as long after the change.
    """
    return local.replace(tzinfo=ZoneInfo(zone), fold=0).astimezone(UTC)


def clean_local_time(field: str, given: datetime, zone: str) -> datetime:
    """Return a time that a user gave, as a naive time in this zone, or raise `Invalid`."""
    if given.tzinfo:
        return to_local(given, zone)
    if to_local(moment_in(zone, given), zone) != given:
        problem = gettext("The clocks go forward that day in %(zone)s, and skip that time.")
        raise Invalid({field: [problem % {"zone": zone}]})
    return given


def to_local(moment: datetime, zone: str) -> datetime:
    return moment.astimezone(ZoneInfo(zone)).replace(tzinfo=None)
