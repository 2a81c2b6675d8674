from django.http import HttpResponse
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.common.idempotency import idempotently
from api.common.permissions import require_scope
from api.common.views import OpenView, caller
from api.races import requests
from api.races import responses as objects
from api.races.views import race_response
from api.schemas.openapi import IDEMPOTENCY_KEY, route
from games.analysis import hints
from games.analysis import services as analysis
from games.bots import services as bots
from games.infra.limits import windows
from games.models.users import Scope
from games.races.selectors import get_race


class Analysis(OpenView):
    @route(
        "getAnalysis",
        objects.Analysis,
        refusals="not_finished cancelled analysis_failed",
        also={202: objects.Pending},
    )
    def get(self, request: Request, race_id: str) -> Response:
        """Read what each base was worth, and where each player lost the win.

        The answer is 202 while it is being worked out.
        """
        found = analysis.analysis_of(race_id)
        if found is None:
            return Response({"status": "pending"}, status=202, headers={"Retry-After": "1"})
        return Response(found)


class LineBoards(OpenView):
    @route("getLineBoards", objects.Boards, refusals="not_finished cancelled analysis_failed")
    def get(self, request: Request, race_id: str) -> Response:
        """Read the board after each move of the solver's win."""
        return Response(analysis.boards_of_line(race_id))


class Bots(APIView):
    @route(
        "seatBot",
        objects.Race,
        body=requests.NewBot,
        parameters=[IDEMPOTENCY_KEY],
        refusals="race_full already_started cancelled rate_limited",
    )
    def post(self, request: Request, race_id: str) -> HttpResponse:
        """As host, seat a house bot. It is ready at once."""
        level = requests.NewBot.read(request.data)["level"]

        def seat() -> Response:
            windows.SEARCHES.spend(caller(request).id)
            return race_response(request, bots.seat_bot(race_id, caller(request), level))

        return idempotently(request, caller(request), seat)


class Hint(APIView):
    @route(
        "getHint",
        objects.Hint,
        refusals="forbidden not_a_player not_started cancelled game_over rate_limited",
    )
    def get(self, request: Request, race_id: str) -> Response:
        """Get the next move of a win, in a solo game.

        The race and its replay are `hinted` from then on. On a sealed deal it needs the `play`
        scope.
        """
        if get_race(race_id).sealed:
            require_scope(request.auth, Scope.PLAY)
        windows.SEARCHES.spend(caller(request).id)
        return Response(hints.hint(race_id, caller(request).id))
