"""The API's values, as a page shows them."""

from datetime import date, datetime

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
def moment(timestamp: str) -> datetime:
    return datetime.fromisoformat(timestamp)


@register.filter
def cursor(place: Cursor) -> str:
    """`querystring` would take the tuple for a list of values."""
    return str(place)
