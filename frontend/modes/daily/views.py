from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from frontend.views.base import live_page, shareable_origin, signed_in_user, throttle_costly_page
from games import clock
from games.infra.limits import lanes
from games.infra.limits.lanes import in_lane
from games.infra.paging import Cursor
from games.modes.daily import late
from games.modes.daily import selectors as daily


@live_page
@in_lane(lanes.TABLES)
def daily_deal(request: HttpRequest) -> HttpResponse:
    throttle_costly_page(request)
    day = daily.parse_day(request.GET.get("day"))
    user, first = signed_in_user(request), day.replace(day=1)
    month = late.calendar_view(first, user)
    next_month = (first + timedelta(days=31)).replace(day=1)
    context = {
        "daily": daily.day_view(day, user, shareable_origin(request)),
        "month": month,
        "blank_days": range(first.weekday()),
        "days_to_come": range(len(month) + 1, (next_month - first).days + 1),
        "weekdays": [first + timedelta(days=number - first.weekday()) for number in range(7)],
        "month_before": (first - timedelta(days=1)).isoformat(),
        "month_after": next_month.isoformat() if next_month <= clock.today() else None,
        "late_try": month[day.day - 1]["mine"] if month[day.day - 1]["late"] else None,
        "may_try_late": late.may_try_late(day),
        "table": daily.table(day, Cursor.parse(request.GET.get("cursor"))),
        "ends_at": clock.to_datetime(clock.end_of(day)),
        "day_before": (day - timedelta(days=1)).isoformat(),
        "day_after": (day + timedelta(days=1)).isoformat() if day < clock.today() else None,
    }
    return render(request, "frontend/daily.html", context)
