from typing import Any

from django.http import HttpResponse
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.common.permissions import require_scope
from api.common.routing import route
from api.common.views import OpenView, caller
from api.races.responses import Boards
from games.analysis import hints
from games.analysis import services as analysis
from games.engine.views import Json
from games.infra.lazy_json import encode
from games.infra.limits import lanes, windows
from games.infra.limits.lanes import in_lane
from games.models.users import Scope
from games.races.locking import advance_race
from games.races.selectors import get_race

from . import responses


def _encoded(body: Json, **options: Any) -> HttpResponse:
    """Return a plain response, since every player of a large race polls for this one.

    DRF's is a reference cycle, which keeps all of `body` until the next full garbage collection.
    """
    return HttpResponse(encode(body), "application/json", **options)


class Analysis(OpenView):
    @route(
        "getAnalysis",
        responses.Analysis,
        refusals="not_finished cancelled analysis_failed",
        also={202: responses.Pending},
        limit=windows.REPLAYS,
    )
    def get(self, request: Request, race_id: str) -> HttpResponse:
        """Read the solver's analysis of a finished race.

        It rates each choice of base (first foundation card), and gives each player's chances,
        mistakes and losing move. Until it is complete, you get 202 and the `reviews` done so far.
        """
        race = advance_race(race_id)
        found = analysis.request_analysis(race)
        if found is None:
            pending = {"status": "pending", "reviews": analysis.reviews_so_far(race)}
            return _encoded(pending, status=202, headers={"Retry-After": "1"})
        return _encoded(found)


class LineBoards(OpenView):
    @route(
        "getLineBoards",
        Boards,
        refusals="not_finished cancelled analysis_failed",
        limit=windows.REPLAYS,
    )
    def get(self, request: Request, race_id: str) -> Response:
        """Read the board after each move of the solver's solution to this race's deal."""
        return Response(analysis.request_line_boards(advance_race(race_id)))


class Hint(APIView):
    @route(
        "getHint",
        responses.Hint,
        refusals="forbidden not_a_player not_started cancelled game_over rate_limited",
    )
    @in_lane(lanes.SEARCHES)
    def get(self, request: Request, race_id: str) -> Response:
        """Get a hint in a solo game: the next move of a solution.

        The race and its replay are then marked as `hinted`. If the deal is sealed (its seed is
        still secret), you need the `play` scope.
        """
        if get_race(race_id).sealed:
            require_scope(request.auth, Scope.PLAY)
        windows.SEARCHES.spend(caller(request).id)
        return Response(hints.take_hint(race_id, caller(request).id))
