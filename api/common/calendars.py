"""Routes that take a time to start at, and that give its calendar entry."""

from datetime import datetime, timedelta

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse

from games.engine.views import Json
from games.errors import NotFound
from games.infra.times import calendar_entry, require_future
from games.models import Race

CALENDAR = {(200, "text/calendar"): OpenApiResponse(OpenApiTypes.STR, "An iCalendar file.")}


def check_schedule(body: Json) -> None:
    """Call it only for a request that is not a repeat, since the time may have passed by then."""
    if moment := body.get("scheduled_at"):
        require_future("scheduled_at", moment, within_days=Race.MAX_DAYS_AHEAD)


def calendar_response(view: Json, title: str, length_s: int, *, is_cancelled: bool) -> HttpResponse:
    """`view` is that of a race or a series."""
    if not view["scheduled_at"]:
        raise NotFound("This has no scheduled time, so it has no calendar entry.")
    start, length = datetime.fromisoformat(view["scheduled_at"]), timedelta(seconds=length_s)
    entry = calendar_entry(view["id"], title, view["url"], start, length, is_cancelled=is_cancelled)
    headers = {"Content-Disposition": 'attachment; filename="duchess-race.ics"'}
    return HttpResponse(entry, "text/calendar; charset=utf-8", headers=headers)
