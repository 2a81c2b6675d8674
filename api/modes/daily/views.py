from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response

from api.common import cursors
from api.common.routing import CURSOR, route
from api.common.shapes import Body
from api.common.views import OpenToRead, caller, viewer
from api.races.responses import Race
from api.races.views import race_response
from games.infra.addresses import site_origin
from games.infra.limits import lanes, windows
from games.infra.limits.lanes import in_lane
from games.modes.daily import services as daily
from games.modes.daily.selectors import day_view, parse_day, table

from . import responses


class Daily(OpenToRead):
    @route(
        "getDaily",
        responses.Daily,
        parameters=[OpenApiParameter("day", description="YYYY-MM-DD. Today if absent."), CURSOR],
        limit=windows.TABLES,
    )
    @in_lane(lanes.TABLES)
    def get(self, request: Request) -> Response:
        """Read the leaderboard of one day's daily deal, with your own result and streak."""
        day = parse_day(request.query_params.get("day"))
        results = cursors.listed(request, table(day, cursors.read_cursor(request)))
        return Response(day_view(day, viewer(request), site_origin(request)) | results)

    @route("enterDaily", Race, status=201, also={200: Race})
    def post(self, request: Request) -> Response:
        """Enter today's daily deal (by UTC), and get the solo race in which you play it.

        Call the race's `ready` route to start. If you have already entered, you get the same race
        with status 200.
        """
        Body.read(request.data)
        race, is_new = daily.enter(caller(request))
        return race_response(request, race, 201 if is_new else 200)
