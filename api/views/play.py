from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api import requests
from games.db import on_event_loop
from games.services import play

from .base import caller


class OwnGame(APIView):
    def get(self, request: Request, race_id: str) -> Response:
        return Response(on_event_loop(play.current_game, race_id, caller(request).id))


class Moves(APIView):
    def post(self, request: Request, race_id: str) -> Response:
        body = requests.NewMove.read(request.data)
        game = on_event_loop(play.submit, race_id, caller(request).id, body["seq"], body["move"])
        return Response(game)
