"""Helpers for routes that accept a scheduled start or serve its calendar entry."""

from datetime import timedelta

from django.http import HttpResponse
from django.utils.translation import gettext
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse

from games.engine.views import Json
from games.errors import NotFound
from games.infra.times import calendar_event, calendar_file, require_future
from games.models import Race

CALENDAR = {(200, "text/calendar"): OpenApiResponse(OpenApiTypes.STR, "An iCalendar file.")}


def check_schedule(body: Json) -> None:
    """Raise Invalid if the body's `scheduled_at` is in the past or too far ahead.

    Call this inside `idempotently`, so that a retry sent after that time still succeeds.
    """
    if moment := body.get("scheduled_at"):
        require_future("scheduled_at", moment, within_days=Race.MAX_DAYS_AHEAD)


def calendar_response(race: Race | None, view: Json, title: str, length_s: int) -> HttpResponse:
    """Return a response with the iCalendar file for a scheduled race or series.

    For a series, pass its first round as `race`. `view` is the race or series, serialized.
    """
    if race is None or race.scheduled_at is None:
        raise NotFound(gettext("This has no scheduled time, so it has no calendar entry."))
    event = calendar_event(
        view["id"],
        title,
        view["url"],
        min(race.scheduled_at, race.starts_at or race.scheduled_at),  # a host can start early
        timedelta(seconds=length_s),
        is_cancelled=race.status == Race.Status.CANCELLED,
        sequence=race.version,
    )
    headers = {"Content-Disposition": 'attachment; filename="duchess-race.ics"'}
    return HttpResponse(calendar_file([event]), "text/calendar; charset=utf-8", headers=headers)
