"""Validation of times that users choose, and iCalendar files for them."""

from datetime import datetime, timedelta

from django.utils.translation import gettext, ngettext
from icalendar import Alarm, Calendar, Event

from games import clock
from games.errors import Invalid
from games.words.dates import MOMENT, format_in_utc

_REMINDER = timedelta(minutes=-10)


def require_future(field: str, moment: datetime, *, within_days: int) -> None:
    now = clock.now()
    if moment <= now:
        said = gettext("That time has passed: it is now %(now)s. Choose a later one.") % {
            "now": format_in_utc(clock.timestamp(now), MOMENT)
        }
        raise Invalid({field: [said]})
    if moment > now + timedelta(days=within_days):
        said = ngettext(
            "That time is too far off. Choose one within %(count)s day.",
            "That time is too far off. Choose one within %(count)s days.",
            within_days,
        )
        raise Invalid({field: [said % {"count": within_days}]})


def calendar_entry(
    uid: str,
    title: str,
    url: str,
    start: datetime,
    length: timedelta,
    *,
    is_cancelled: bool,
    sequence: int,
) -> bytes:
    """Return an iCalendar file with one event, in UTC, and a reminder."""
    event = Event()
    for name, value in {
        "uid": f"{uid}@duchess-race",
        "dtstamp": clock.now(),
        "dtstart": start,
        "dtend": start + length,
        "summary": title,
        "description": gettext("Open %(url)s and press Ready before it starts.") % {"url": url},
        "url": url,
        "status": "CANCELLED" if is_cancelled else "CONFIRMED",
        "sequence": sequence,  # calendars keep the copy with the highest sequence
    }.items():
        event.add(name, value)
    reminder = Alarm()
    for name, value in {"action": "DISPLAY", "description": title, "trigger": _REMINDER}.items():
        reminder.add(name, value)
    event.add_component(reminder)
    calendar = Calendar()
    calendar.add("prodid", "-//Duchess Race//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    return bytes(calendar.to_ical())
