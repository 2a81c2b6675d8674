from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from frontend.views.base import live_page, shareable_origin, signed_in_user, throttle_costly_page
from games import clock
from games.infra.limits import lanes
from games.infra.limits.lanes import in_lane
from games.infra.paging import Cursor
from games.modes.daily import selectors as daily


@live_page
@in_lane(lanes.TABLES)
def daily_deal(request: HttpRequest) -> HttpResponse:
    throttle_costly_page(request)
    day = daily.parse_day(request.GET.get("day"))
    context = {
        "daily": daily.day_view(day, signed_in_user(request), shareable_origin(request)),
        "table": daily.table(day, Cursor.parse(request.GET.get("cursor"))),
        "ends_at": clock.to_datetime(clock.end_of(day)),
        "day_before": (day - timedelta(days=1)).isoformat(),
        "day_after": (day + timedelta(days=1)).isoformat() if day < clock.today() else None,
    }
    return render(request, "frontend/daily.html", context)
