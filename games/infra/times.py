"""Validation of times that users choose, and iCalendar files for them."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.utils.translation import gettext, ngettext
from icalendar import Alarm, Calendar, Event, vDuration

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


def calendar_event(
    uid: str,
    title: str,
    url: str,
    start: datetime,
    length: timedelta,
    *,
    is_cancelled: bool,
    sequence: int,
) -> Event:
    """Return an event in UTC, with a reminder."""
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
    return event


def calendar_file(events: Iterable[Event], *, feed_name: str | None = None) -> bytes:
    """Return an iCalendar file. With `feed_name`, it asks subscribers to fetch it every hour."""
    calendar = Calendar()
    calendar.add("prodid", "-//Duchess Race//EN")
    calendar.add("version", "2.0")
    if feed_name:
        calendar.add("name", feed_name)
        calendar.add("refresh-interval", vDuration(timedelta(hours=1)), {"value": "DURATION"})
        # Google, Apple and Outlook read these two in place of RFC 7986's.
        calendar.add("x-wr-calname", feed_name)
        calendar.add("x-published-ttl", "PT1H")
    for event in events:
        calendar.add_component(event)
    return bytes(calendar.to_ical())
