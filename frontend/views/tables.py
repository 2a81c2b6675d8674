"""The leaderboard, the daily deal's table, and profiles."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from frontend.charts import rating_chart
from games import clock
from games.accounts.directory import is_online
from games.accounts.selectors import get_user, has_blocked
from games.engine.ratings import COUNTED_MEETINGS, PROVISIONAL_RACES
from games.infra.limits import lanes
from games.infra.limits.lanes import in_lane
from games.infra.paging import Cursor
from games.models import Race
from games.modes.daily import selectors as daily
from games.profiles import selectors as profiles
from games.races.listings import visible_races
from games.races.selectors import race_views
from games.ratings import selectors as ratings

from .base import count_as_costly, live_page, shareable_origin, signed_in_user

_RACES_CHARTED = 200


@live_page
@in_lane(lanes.TABLES)
def leaderboard(request: HttpRequest) -> HttpResponse:
    count_as_costly(request)
    user, of_bots = signed_in_user(request), request.GET.get("bots", "").lower() == "true"
    context = {
        "table": ratings.leaderboard(_cursor(request), of_bots=of_bots),
        "of_bots": of_bots,
        "own": user and user.bot == of_bots and ratings.entry_of(user),
        "provisional_races": PROVISIONAL_RACES,
        "counted_meetings": COUNTED_MEETINGS,
    }
    return render(request, "frontend/leaderboard.html", context)


@live_page
@in_lane(lanes.TABLES)
def daily_deal(request: HttpRequest) -> HttpResponse:
    count_as_costly(request)
    day = daily.parse_day(request.GET.get("day"))
    context = {
        "daily": daily.day_view(day, signed_in_user(request), shareable_origin(request)),
        "table": daily.table(day, _cursor(request)),
        "ends_at": clock.to_datetime(clock.end_of(day)),
        "day_before": (day - timedelta(days=1)).isoformat(),
        "day_after": (day + timedelta(days=1)).isoformat() if day < clock.today() else None,
    }
    return render(request, "frontend/daily.html", context)


@live_page
@in_lane(lanes.TABLES)
def profile(request: HttpRequest, user_id: str) -> HttpResponse:
    count_as_costly(request)
    player, viewer = get_user(user_id), signed_in_user(request)
    races = visible_races(
        viewer,
        size=10,
        after=_cursor(request, "races"),
        statuses=[Race.Status.FINISHED],
        player_id=player.id,
    )
    context = {
        "profile": profiles.profile_view(player, viewer),
        "is_online": is_online(player),
        "can_be_met": player != viewer and player.is_active and not player.house_level,
        "takes_challenges": player.takes_challenges,
        "is_blocked": viewer and has_blocked(viewer.id, player.id),
        "chart": rating_chart(ratings.history(player, size=_RACES_CHARTED).rows),
        "opponents": profiles.opponents(player, viewer, _cursor(request, "opponents")),
        "races": race_views(races.rows),
        "older_races": races.next,
    }
    return render(request, "frontend/profile.html", context)


def _cursor(request: HttpRequest, name: str = "cursor") -> Cursor | None:
    return Cursor.parse(request.GET.get(name))
