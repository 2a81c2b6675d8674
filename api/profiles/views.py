from django.http import StreamingHttpResponse
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from rest_framework.request import Request
from rest_framework.response import Response

from api.common import cursors
from api.common.queries import read_flag
from api.common.routing import CURSOR, NDJSON, route
from api.common.views import AccountView, OpenToRead, caller, viewer
from games.accounts.selectors import get_user
from games.infra.addresses import client_address, site_origin
from games.infra.limits import lanes, windows
from games.infra.limits.lanes import in_lane
from games.profiles import exports
from games.profiles import selectors as profiles

from . import responses


class Profile(OpenToRead):
    @route("getProfile", responses.Profile, limit=windows.TABLES)
    @in_lane(lanes.TABLES)
    def get(self, request: Request, user_id: str) -> Response:
        """Read a user's rating, streak and best times.

        Counts and times are from public races, and those that you were in.
        """
        return Response(profiles.profile_view(get_user(user_id), viewer(request)))


class Opponents(OpenToRead):
    @route("listOpponents", responses.OpponentList, parameters=[CURSOR], limit=windows.TABLES)
    @in_lane(lanes.TABLES)
    def get(self, request: Request, user_id: str) -> Response:
        """List a user's record against each opponent, the most often met first.

        It is from public races, and those that you were in.
        """
        page = profiles.opponents(get_user(user_id), viewer(request), cursors.read_cursor(request))
        return Response(cursors.listed(request, page))


class FinishedRaces(OpenToRead):
    @route(
        "streamFinishedRaces",
        refusals="rate_limited",
        parameters=[OpenApiParameter("replays", bool, description="Add each race's `replay`.")],
        also={(200, NDJSON): OpenApiResponse(responses.ExportedRace, "One on each line.")},
    )
    @in_lane(lanes.DOWNLOADS)
    def get(self, request: Request, user_id: str) -> StreamingHttpResponse:
        """Stream a user's finished races as NDJSON, newest first.

        You get the public ones, and those that you were in.
        """
        replays = read_flag(request, "replays")
        windows.EXPORTS.spend(client_address(request))
        lines = exports.stream_finished_races(
            viewer(request), get_user(user_id), site_origin(request), replays=replays
        )
        return StreamingHttpResponse(lines, NDJSON)


class Export(AccountView):
    @route("exportMe", responses.Export, refusals="forbidden rate_limited")
    @in_lane(lanes.DOWNLOADS)
    def get(self, request: Request) -> StreamingHttpResponse:
        """Download all that is kept about you."""
        windows.EXPORTS.spend(client_address(request))
        data = exports.stream_account(caller(request), site_origin(request))
        headers = {"Content-Disposition": 'attachment; filename="duchess-race.json"'}
        return StreamingHttpResponse(data, "application/json", headers=headers)
