"""The leaderboard, profiles, and the search for players."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from frontend.charts import rating_chart
from games.accounts import directory
from games.accounts.directory import is_online
from games.accounts.selectors import get_user, has_blocked
from games.bots.accounts import anchor_the_ladder
from games.engine.ratings import COUNTED_MEETINGS, PROVISIONAL_RACES
from games.infra.limits import lanes
from games.infra.limits.lanes import in_lane
from games.infra.paging import Cursor
from games.models import Race
from games.profiles import selectors as profiles
from games.races.listings import visible_races
from games.races.selectors import race_views
from games.ratings import selectors as ratings
from games.training.progress.ladder import ladder_view
from games.training.progress.services import catch_up

from .base import live_page, signed_in_user, throttle_costly_page

_RACES_CHARTED = 200


@live_page
@in_lane(lanes.TABLES)
def leaderboard(request: HttpRequest) -> HttpResponse:
    throttle_costly_page(request)
    user, of_bots = signed_in_user(request), request.GET.get("bots", "").lower() == "true"
    if of_bots:
        anchor_the_ladder()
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
def profile(request: HttpRequest, user_id: str) -> HttpResponse:
    throttle_costly_page(request)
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
        "practice_rating": player == viewer and ladder_view(catch_up(player))["rating"],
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


@live_page
def players(request: HttpRequest) -> HttpResponse:
    return render(request, "frontend/players.html", {"bots": directory.online_bots().rows})
