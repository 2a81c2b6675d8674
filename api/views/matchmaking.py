from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api import cursors, requests
from api.schemas import competition
from api.schemas.openapi import CURSOR, route
from games.limits import windows
from games.selectors import ghosts, ratings
from games.selectors.paging import Page
from games.selectors.races import get_race
from games.services import queue

from .base import OpenToRead, OpenView, caller, viewer


class Queue(APIView):
    @route("joinQueue", competition.Pairing, refusals="rate_limited")
    def post(self, request: Request) -> Response:
        """Wait for a quick match.

        Repeat it every second or so: a ticket lapses after 30 s. It gives the same race until
        that starts. Send `ready` there within 20 s.
        """
        requests.Shape.read(request.data)
        windows.QUEUE_CALLS.spend(caller(request).id)
        return Response({"race": queue.wait(caller(request))})

    @route("leaveQueue", competition.Pairing, refusals="rate_limited")
    def delete(self, request: Request) -> Response:
        """Stop waiting.

        A match that waits for its players is called off. You get the id of one that is already
        counting down.
        """
        windows.QUEUE_CALLS.spend(caller(request).id)
        return Response({"race": queue.withdraw(caller(request))})


class Leaderboard(OpenView):
    @route("getLeaderboard", competition.Leaderboard, parameters=[CURSOR])
    def get(self, request: Request) -> Response:
        """List rated accounts, highest first."""
        return Response(cursors.listed(request, ratings.leaderboard(cursors.read_cursor(request))))


class Ghosts(OpenToRead):
    @route("listGhosts", competition.GhostList)
    def get(self, request: Request) -> Response:
        """List up to ten recent games to race against, on deals that you have not played."""
        return Response(cursors.listed(request, Page(ghosts.suggestions(viewer(request)), None)))


class RaceGhost(OpenView):
    @route("getGhost", competition.GhostRun)
    def get(self, request: Request, race_id: str) -> Response:
        """Read the game that a ghost race is against, to show its progress as it happened."""
        return Response(ghosts.ghost_of(get_race(race_id)))
