from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.common.routing import route
from api.common.views import OpenToRead, caller, viewer
from games.infra.addresses import site_origin
from games.infra.limits import lanes, windows
from games.infra.limits.lanes import in_lane
from games.training.progress.studies import catch_up_and_study
from games.training.puzzles import services as puzzles
from games.training.puzzles.selectors import HABITS, puzzle_view

from . import requests, responses


class NextPuzzle(OpenToRead):
    @route(
        "getNextPuzzle",
        responses.Puzzle,
        parameters=[
            OpenApiParameter("habit", description=f"One of {', '.join(HABITS)}."),
            OpenApiParameter("after", description="The id of a puzzle to leave out."),
        ],
        limit=windows.TABLES,
    )
    @in_lane(lanes.TABLES)
    def get(self, request: Request) -> Response:
        """Get one of your own mistakes that is due, or else a puzzle that fits your rating."""
        if user := viewer(request):
            catch_up_and_study(user)
        query = request.query_params
        puzzle = puzzles.next_puzzle(user, query.get("habit", ""), query.get("after", ""))
        return Response(puzzle_view(puzzle, user, site_origin(request)))


class PuzzleDetail(OpenToRead):
    @route("getPuzzle", responses.Puzzle)
    def get(self, request: Request, puzzle_id: str) -> Response:
        """Read a puzzle, with every card in sight."""
        puzzle = puzzles.get_puzzle(puzzle_id)
        return Response(puzzle_view(puzzle, viewer(request), site_origin(request)))


class Attempts(APIView):
    @route(
        "attemptPuzzle",
        responses.PuzzleAttempt,
        body=requests.PuzzleMoves,
        refusals="bad_move illegal_move rate_limited",
    )
    @in_lane(lanes.SEARCHES)
    def post(self, request: Request, puzzle_id: str) -> Response:
        """Have your moves in a puzzle judged. Send all of them each time.

        Your first try to end, solved or failed, changes your rating and the puzzle's.
        """
        moves = requests.PuzzleMoves.read(request.data)["moves"]
        return Response(puzzles.attempt(caller(request), puzzles.get_puzzle(puzzle_id), moves))
