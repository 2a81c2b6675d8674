from rest_framework.request import Request
from rest_framework.response import Response

from api.common import cursors
from api.common.routing import route
from api.common.views import OpenToRead, OpenView, viewer
from games.infra.limits import windows
from games.infra.paging import Page
from games.modes.ghost import selectors as ghosts
from games.races.selectors import get_race

from . import responses


class Ghosts(OpenToRead):
    @route("listGhosts", responses.GhostList, limit=windows.TABLES)
    def get(self, request: Request) -> Response:
        """List up to ten recent games to race against, on deals that you have not played."""
        return Response(cursors.listed(request, Page(ghosts.suggestions(viewer(request)), None)))


class RaceGhost(OpenView):
    @route("getGhost", responses.GhostRun, limit=windows.REPLAYS)
    def get(self, request: Request, race_id: str) -> Response:
        """Read the result and progress over time of the recorded game that you race against."""
        return Response(ghosts.ghost_of(get_race(race_id)))
