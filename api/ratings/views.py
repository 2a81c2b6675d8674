from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response

from api.common import cursors
from api.common.queries import read_flag
from api.common.routing import CURSOR, route
from api.common.views import OpenView
from games.accounts.selectors import get_user
from games.bots.accounts import anchor_the_ladder
from games.infra.limits import lanes, windows
from games.infra.limits.lanes import in_lane
from games.ratings import selectors as ratings

from . import responses


class Leaderboard(OpenView):
    @route(
        "getLeaderboard",
        responses.Leaderboard,
        parameters=[CURSOR, OpenApiParameter("bots", bool, description="The ladder of bots.")],
        limit=windows.TABLES,
    )
    @in_lane(lanes.TABLES)
    def get(self, request: Request) -> Response:
        """List rated accounts, highest first."""
        if of_bots := read_flag(request, "bots"):
            anchor_the_ladder()
        page = ratings.leaderboard(cursors.read_cursor(request), of_bots=of_bots)
        return Response(cursors.listed(request, page))


class RatingHistory(OpenView):
    @route("listRatingChanges", responses.RatingHistory, parameters=[CURSOR], limit=windows.TABLES)
    @in_lane(lanes.TABLES)
    def get(self, request: Request, user_id: str) -> Response:
        """List the changes in a user's rating, latest first."""
        page = ratings.history(get_user(user_id), cursors.read_cursor(request))
        return Response(cursors.listed(request, page))
