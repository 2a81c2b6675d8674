from rest_framework.request import Request
from rest_framework.response import Response

from api.common import cursors
from api.common.views import OpenToRead, OpenView, viewer
from api.schemas import competition
from api.schemas.openapi import route
from games.infra.paging import Page
from games.modes.ghost import selectors as ghosts
from games.races.selectors import get_race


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
