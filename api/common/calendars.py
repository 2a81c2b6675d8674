"""Helpers for routes that accept a scheduled start or serve its calendar entry."""

from datetime import timedelta

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse

from games.engine.views import Json
from games.errors import NotFound
from games.infra.times import calendar_entry, require_future
from games.models import Race

CALENDAR = {(200, "text/calendar"): OpenApiResponse(OpenApiTypes.STR, "An iCalendar file.")}


def check_schedule(body: Json) -> None:
    """Validate `scheduled_at`. Call this inside `idempotently`, as a repeat may come after it."""
    if moment := body.get("scheduled_at"):
        require_future("scheduled_at", moment, within_days=Race.MAX_DAYS_AHEAD)


def calendar_response(race: Race | None, view: Json, title: str, length_s: int) -> HttpResponse:
    """Return the iCalendar file for a race or a series.

    For a series, `race` is its first round. `view` supplies the id and URL of the race or series.
    """
    if race is None or race.scheduled_at is None:
        raise NotFound("This has no scheduled time, so it has no calendar entry.")
    entry = calendar_entry(
        view["id"],
        title,
        view["url"],
        min(race.scheduled_at, race.starts_at or race.scheduled_at),  # a host can start early
        timedelta(seconds=length_s),
        is_cancelled=race.status == Race.Status.CANCELLED,
        sequence=race.version,
    )
    headers = {"Content-Disposition": 'attachment; filename="duchess-race.ics"'}
    return HttpResponse(entry, "text/calendar; charset=utf-8", headers=headers)
