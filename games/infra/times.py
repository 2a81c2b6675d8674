"""Validation of times that users choose, and iCalendar files for them."""

from datetime import datetime, timedelta

from icalendar import Alarm, Calendar, Event

from games import clock
from games.errors import Invalid

_REMINDER = timedelta(minutes=-10)


def require_future(field: str, moment: datetime, *, within_days: int) -> None:
    now = clock.now()
    if moment <= now:
        said = f"That time has passed: it is now {now:%Y-%m-%d %H:%M} UTC. Choose a later one."
        raise Invalid({field: [said]})
    if moment > now + timedelta(days=within_days):
        raise Invalid({field: [f"That time is too far off. Choose one within {within_days} days."]})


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
        "description": f"Open {url} and press Ready before it starts.",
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
