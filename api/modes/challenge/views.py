from django.http import HttpResponse
from django.utils.translation import gettext
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.common import cursors
from api.common.idempotency import idempotently
from api.common.routing import CURSOR, IDEMPOTENCY_KEY, route
from api.common.shapes import Body
from api.common.views import caller
from api.races.requests import split_options
from games.accounts.selectors import get_user
from games.errors import Invalid
from games.infra.addresses import site_origin
from games.modes.challenge import services as challenges
from games.modes.challenge.models import Challenge
from games.modes.challenge.selectors import challenge_view, challenges_of, get_challenge

from . import requests, responses


def _response(request: Request, challenge: Challenge, status: int = 200) -> Response:
    return Response(challenge_view(challenge, site_origin(request)), status=status)


class Challenges(APIView):
    @route(
        "listChallenges",
        responses.ChallengeList,
        parameters=[OpenApiParameter("status", enum=["open"]), CURSOR],
    )
    def get(self, request: Request) -> Response:
        """List the challenges that you have sent or been sent, newest first."""
        status, origin = request.query_params.get("status"), site_origin(request)
        if status not in (None, "", "open"):
            raise Invalid({"status": [gettext("Must be open, or left out for all.")]})
        page = challenges_of(caller(request), cursors.read_cursor(request), only_open=bool(status))
        views = page.viewed(lambda challenge: challenge_view(challenge, origin))
        return Response(cursors.listed(request, views))

    @route(
        "createChallenge",
        responses.Challenge,
        status=201,
        body=requests.NewChallenge,
        parameters=[IDEMPOTENCY_KEY],
        refusals="not_found rate_limited",
    )
    def post(self, request: Request) -> HttpResponse:
        """Challenge a user to a race.

        The challenge is open for 10 minutes. Repeating the request returns the same challenge. A
        request with different options withdraws the earlier challenge and creates a new one.
        """
        sender, body = caller(request), requests.NewChallenge.read(request.data)
        options = split_options(body)

        def create() -> Response:
            recipient = get_user(body["to"])
            made = challenges.create_challenge(sender, recipient, *options, rated=body["rated"])
            return _response(request, made, 201)

        return idempotently(request, sender, create)


class ChallengeDetail(APIView):
    @route("getChallenge", responses.Challenge)
    def get(self, request: Request, challenge_id: str) -> Response:
        """Read a challenge that you have sent or been sent."""
        return _response(request, get_challenge(challenge_id, caller(request)))


class Accept(APIView):
    @route("acceptChallenge", responses.Challenge, refusals="challenge_closed")
    def post(self, request: Request, challenge_id: str) -> Response:
        """Accept a challenge.

        This creates a race with both players in it, neither yet ready. The race waits 10 minutes
        for them to start.
        """
        Body.read(request.data)
        return _response(request, challenges.accept(challenge_id, caller(request)))


class Decline(APIView):
    @route("declineChallenge", responses.Challenge, refusals="challenge_closed")
    def post(self, request: Request, challenge_id: str) -> Response:
        """Decline a challenge."""
        Body.read(request.data)
        return _response(request, challenges.decline(challenge_id, caller(request)))


class Withdraw(APIView):
    @route("withdrawChallenge", responses.Challenge, refusals="challenge_closed")
    def post(self, request: Request, challenge_id: str) -> Response:
        """Withdraw a challenge that you have sent."""
        Body.read(request.data)
        return _response(request, challenges.withdraw(challenge_id, caller(request)))
