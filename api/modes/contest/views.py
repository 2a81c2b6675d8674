from django.http import HttpResponse, HttpResponseBase
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.common import cursors
from api.common.idempotency import idempotently
from api.common.routing import IDEMPOTENCY_KEY, route
from api.common.shapes import Body
from api.common.views import OpenView, caller
from api.races.requests import split_options
from api.races.responses import Race
from api.races.views import race_response
from api.replays.responses import Replay
from api.replays.views import cacheable
from games.infra.addresses import site_origin
from games.infra.limits import lanes, windows
from games.infra.limits.lanes import in_lane
from games.infra.paging import Page
from games.modes.contest import services as contests
from games.modes.contest.replays import get_or_create_replay
from games.modes.contest.selectors import contest_view, runs

from . import requests, responses


class Contests(APIView):
    @route(
        "createContest",
        responses.Contest,
        status=201,
        body=requests.NewContest,
        parameters=[IDEMPOTENCY_KEY],
        refusals="rate_limited",
    )
    def post(self, request: Request) -> HttpResponse:
        """Make a contest: one sealed deal, which each entrant plays once, when they like."""
        host, body = caller(request), requests.NewContest.read(request.data)
        options = split_options(body)

        def create() -> Response:
            windows.NEW_RACES.spend(host.id)
            made = contests.create_contest(host, *options, **body)
            return Response(contest_view(made, site_origin(request)), status=201)

        return idempotently(request, host, create)


class ContestDetail(OpenView):
    @route("getContest", responses.Contest)
    def get(self, request: Request, contest_id: str) -> Response:
        """Read a contest and its entries."""
        return Response(contest_view(contests.advance_contest(contest_id), site_origin(request)))


class Enter(APIView):
    @route("enterContest", Race, status=201, also={200: Race}, refusals="race_full contest_over")
    def post(self, request: Request, contest_id: str) -> Response:
        """Enter a contest, and get the solo race in which you play its deal.

        Repeating the request returns the same race. Call the race's `ready` route to start it.
        """
        Body.read(request.data)
        race, is_new = contests.enter(contest_id, caller(request))
        return race_response(request, race, 201 if is_new else 200)


class Runs(OpenView):
    @route("listContestRuns", responses.RunList, limit=windows.REPLAYS)
    def get(self, request: Request, contest_id: str) -> Response:
        """List a contest's finished games, each with its progress over time but no cards."""
        played = runs(contests.advance_contest(contest_id))
        return Response(cursors.listed(request, Page(played, None)))


class ContestReplay(OpenView):
    @route(
        "getContestReplay",
        Replay,
        refusals="not_finished no_players",
        also={304: None},
        limit=windows.REPLAYS,
    )
    @in_lane(lanes.REPLAYS)
    def get(self, request: Request, contest_id: str) -> HttpResponseBase:
        """Read a finished contest's signed replay, with each game timed from its own start."""
        return cacheable(request, get_or_create_replay(contest_id))
