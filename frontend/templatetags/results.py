"""Template filters that format the API's values."""

from datetime import date

from django import template

from frontend import previews
from games import clock
from games.infra.paging import Cursor

register = template.Library()
register.filter("stopwatch", clock.stopwatch)
register.filter("result_summary", previews.result_summary)


@register.filter
def day(timestamp: str) -> date:
    return date.fromisoformat(timestamp[:10])


@register.filter
def cursor(place: Cursor) -> str:
    """Convert a cursor to a string, as `querystring` would treat the tuple as several values."""
    return str(place)
