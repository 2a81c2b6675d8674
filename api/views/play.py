from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api import requests
from api.schemas import objects
from api.schemas.openapi import route
from games.db import on_event_loop
from games.limits import moves
from games.services import play

from .base import caller


class OwnGame(APIView):
    @route("getGame", objects.Game, refusals="not_a_player not_started cancelled")
    def get(self, request: Request, race_id: str) -> Response:
        """Read your board, and the moves that are legal on it."""
        return Response(on_event_loop(play.current_game, race_id, caller(request).id))


class Moves(APIView):
    @route(
        "move",
        objects.Game,
        body=requests.NewMove,
        refusals="bad_move illegal_move seq_conflict game_over not_a_player "
        "not_started cancelled rate_limited",
    )
    def post(self, request: Request, race_id: str) -> Response:
        """Play a move.

        It is answered once it is on disk. Sending a stored move again is safe.
        """
        body = requests.NewMove.read(request.data)
        on_event_loop(moves.spend, caller(request).id)
        game = on_event_loop(play.submit, race_id, caller(request).id, body["seq"], body["move"])
        return Response(game)
