import re
from datetime import datetime
from hashlib import sha256

from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.cache import get_conditional_response
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from rest_framework.exceptions import ValidationError
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.common.fields import Moment
from api.common.routing import NDJSON, route
from api.common.views import OpenView, caller
from api.races.responses import Boards
from games.infra.addresses import client_address
from games.infra.limits import lanes, windows
from games.infra.limits.lanes import in_lane
from games.invitations.access import open_to_strangers
from games.replays import services as replays
from games.replays import streams
from games.replays.selectors import key_set

from . import responses

# Caches must revalidate, because a replay changes when a player's name is removed.
_CACHE_FOR = "public, max-age=0, must-revalidate"


def cacheable(request: Request, body: bytes) -> HttpResponseBase:
    etag = f'"{sha256(body).hexdigest()[:32]}"'
    response = HttpResponse(
        body, "application/json", headers={"ETag": etag, "Cache-Control": _CACHE_FOR}
    )
    found = get_conditional_response(request, etag, response=response)
    return found if found and found.status_code == 304 else response


class RaceReplay(OpenView):
    @route(
        "getReplay",
        responses.Replay,
        refusals="not_finished cancelled",
        also={304: None},
        limit=windows.REPLAYS,
    )
    @in_lane(lanes.REPLAYS)
    def get(self, request: Request, race_id: str) -> HttpResponseBase:
        """Read a finished race's signed replay.

        It has an `ETag`, to send back as `If-None-Match`.
        """
        return cacheable(request, replays.get_or_create_replay(race_id))


class ReplayBoards(OpenView):
    @route(
        "getBoards",
        Boards,
        refusals="not_finished cancelled",
        also={304: None},
        limit=windows.REPLAYS,
    )
    @in_lane(lanes.REPLAYS)
    def get(self, request: Request, race_id: str, player: int) -> HttpResponseBase:
        """Read one player's board after each of their moves."""
        return cacheable(request, replays.get_or_create_boards(race_id, player))


class PublicReplays(OpenView):
    @route(
        "streamReplays",
        parameters=[
            OpenApiParameter("since", OpenApiTypes.DATETIME, description="Only from this time on."),
            OpenApiParameter("after", description="To resume: the `race` of your last whole line."),
        ],
        also={(200, NDJSON): OpenApiResponse(responses.Replay, "One on each line.")},
        limit=windows.EXPORTS,
    )
    @in_lane(lanes.DOWNLOADS)
    def get(self, request: Request) -> StreamingHttpResponse:
        """Stream the replays of public races as NDJSON, oldest first.

        The stream closes after the newest replay. Resume with `after` to miss and repeat nothing.
        """
        asked = request.query_params
        start = streams.start_of_stream(_since(asked.get("since")), asked.get("after"))
        return StreamingHttpResponse(streams.stream_public_replays(start), NDJSON)


def _since(text: str | None) -> datetime | None:
    if text is None:
        return None
    try:
        # A zone's "+" arrives as a space, unless it was escaped.
        return Moment().to_internal_value(re.sub(r"(:[\d.]+) (\d\d(:?\d\d)?)$", r"\1+\2", text))
    except ValidationError as error:
        raise ValidationError({"since": error.detail}) from None


class Verify(OpenView):
    @route("verifyReplay", responses.Verdict, body=responses.Replay, refusals="rate_limited")
    @in_lane(lanes.REPLAYS)
    def post(self, request: Request) -> Response:
        """Check a replay's moves, results and signature.

        The body is the file as it was saved, of up to 16 MiB.
        """
        windows.VERIFICATIONS.spend(client_address(request))
        return Response(replays.verify(request.body))


class BoardsOfFile(OpenView):
    @route("getBoardsOfFile", Boards, body=responses.Replay, refusals="rate_limited")
    @in_lane(lanes.REPLAYS)
    def post(self, request: Request, player: int) -> HttpResponse:
        """Read one player's board after each move of a replay file, which need not be signed."""
        windows.VERIFICATIONS.spend(client_address(request))
        return HttpResponse(replays.boards_in_upload(request.body, player), "application/json")


class OwnHistory(APIView):
    @route(
        "getHistory",
        responses.History,
        refusals="not_a_player not_started cancelled",
        limit=windows.REPLAYS,
    )
    @in_lane(lanes.REPLAYS)
    def get(self, request: Request, race_id: str) -> HttpResponse:
        """Read your moves so far, and each Game that you were shown."""
        return HttpResponse(replays.own_history(race_id, caller(request).id), "application/json")


class Keys(OpenView):
    @open_to_strangers
    @route("getKeys", responses.KeySet)
    def get(self, request: Request) -> Response:
        """Read every public key that has signed replays."""
        return Response(key_set())
