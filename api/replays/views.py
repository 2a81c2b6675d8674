from hashlib import sha256

from django.http import HttpResponse, HttpResponseBase
from django.utils.cache import get_conditional_response
from rest_framework.request import Request
from rest_framework.response import Response

from api.common.routing import route
from api.common.views import OpenView
from api.races.responses import Boards
from games.infra.addresses import client_address
from games.infra.limits import windows
from games.replays import services as replays
from games.replays.selectors import key_set

from . import responses

# Checked each time, since deleting an account takes its name out of its replays.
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
    def get(self, request: Request, race_id: str, player: int) -> HttpResponseBase:
        """Read one player's board after each of their moves."""
        return cacheable(request, replays.get_or_create_boards(race_id, player))


class Verify(OpenView):
    @route("verifyReplay", responses.Verdict, body=responses.Replay, refusals="rate_limited")
    def post(self, request: Request) -> Response:
        """Check a replay's moves, results and signature.

        The body is the file as it was saved, of up to 16 MiB.
        """
        windows.VERIFICATIONS.spend(client_address(request))
        return Response(replays.verify(request.body))


class Keys(OpenView):
    @route("getKeys", responses.KeySet)
    def get(self, request: Request) -> Response:
        """Read every public key that has signed replays."""
        return Response(key_set())
