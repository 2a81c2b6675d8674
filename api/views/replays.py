from django.http import HttpResponse
from rest_framework.request import Request
from rest_framework.response import Response

from games.selectors.replays import key_set
from games.services import replays

from .base import OpenView


class RaceReplay(OpenView):
    def get(self, request: Request, race_id: str) -> HttpResponse:
        return HttpResponse(replays.replay_file(race_id), "application/json")


class ReplayBoards(OpenView):
    def get(self, request: Request, race_id: str, player: int) -> HttpResponse:
        return HttpResponse(replays.boards_file(race_id, player), "application/json")


class Verify(OpenView):
    def post(self, request: Request) -> Response:
        return Response(replays.verify(request.body))


class Keys(OpenView):
    def get(self, request: Request) -> Response:
        return Response(key_set())
