from django.http import HttpResponse
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.common.idempotency import idempotently
from api.common.routing import IDEMPOTENCY_KEY, route
from api.common.views import caller
from api.races.responses import Race
from api.races.views import race_response
from games.bots import services as bots
from games.infra.limits import windows

from . import requests


class Bots(APIView):
    @route(
        "seatBot",
        Race,
        body=requests.NewBot,
        parameters=[IDEMPOTENCY_KEY],
        refusals="race_full already_started cancelled rate_limited",
    )
    def post(self, request: Request, race_id: str) -> HttpResponse:
        """As host, add one of the site's own bots to the race. The bot is ready at once."""
        level = requests.NewBot.read(request.data)["level"]

        def seat() -> Response:
            windows.SEARCHES.spend(caller(request).id)
            return race_response(request, bots.seat_bot(race_id, caller(request), level))

        return idempotently(request, caller(request), seat)
