from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.common import cursors
from api.common.permissions import require_scope
from api.common.routing import CURSOR, route
from api.common.views import OpenToRead, caller, viewer
from api.races.responses import Race
from api.races.views import race_response
from games import clock
from games.infra.addresses import site_origin
from games.infra.limits import lanes, windows
from games.infra.limits.lanes import in_lane
from games.models.users import Scope
from games.modes.daily import late
from games.modes.daily import services as daily
from games.modes.daily.review import own_review
from games.modes.daily.selectors import day_view, parse_day, table

from . import requests, responses

_DAY = OpenApiParameter("day", description="YYYY-MM-DD. Today if absent.")


class Daily(OpenToRead):
    @route(
        "getDaily",
        responses.Daily,
        parameters=[_DAY, CURSOR],
        limit=windows.TABLES,
    )
    @in_lane(lanes.TABLES)
    def get(self, request: Request) -> Response:
        """Read the leaderboard of one day's daily deal, with your own result and streak."""
        day = parse_day(request.query_params.get("day"))
        results = cursors.listed(request, table(day, cursors.read_cursor(request)))
        return Response(day_view(day, viewer(request), site_origin(request)) | results)

    @route(
        "enterDaily",
        Race,
        status=201,
        body=requests.DailyEntry,
        also={200: Race},
        refusals="not_finished rate_limited",
    )
    def post(self, request: Request) -> Response:
        """Enter a daily deal, by default today's (by UTC), and get the solo race on it.

        Call the race's `ready` route to start. If you have already entered, you get the same race
        with status 200. A past day's race is a late try, which is on no table and in no streak.
        """
        text = requests.DailyEntry.read(request.data).get("day")
        day, user = parse_day(text), caller(request)
        is_late = text and day < clock.today()
        race, is_new = late.try_late(user, day) if is_late else daily.enter(user)
        return race_response(request, race, 201 if is_new else 200)


class Calendar(OpenToRead):
    @route(
        "getDailyCalendar",
        responses.DailyCalendar,
        parameters=[OpenApiParameter("month", description="YYYY-MM. This month if absent.")],
        limit=windows.TABLES,
    )
    def get(self, request: Request) -> Response:
        """List a month's days up to today, with your game of each day's deal."""
        first = late.parse_month(request.query_params.get("month"))
        return Response({"results": late.calendar_view(first, viewer(request)), "next": None})


class OwnReview(APIView):
    @route(
        "getDailyReview",
        responses.DailyReview,
        parameters=[_DAY],
        refusals="not_found not_finished rate_limited",
    )
    @in_lane(lanes.REVIEWS)
    def get(self, request: Request) -> Response:
        """Read the review of your own daily game, from the cards that you saw.

        It is there as soon as your game ends. It shows cards of a deal that may be sealed, so you
        need the `play` scope.
        """
        require_scope(request.auth, Scope.PLAY)
        return Response(own_review(caller(request), parse_day(request.query_params.get("day"))))
