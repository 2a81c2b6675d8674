from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.common.routing import route
from api.common.shapes import Body
from api.common.views import caller
from api.races.responses import Race
from api.races.views import race_response
from games.modes.rematch import services as rematch


class Rematch(APIView):
    @route(
        "rematch",
        Race,
        refusals="not_a_player not_finished cancelled already_started race_full rate_limited",
    )
    def post(self, request: Request, race_id: str) -> Response:
        """Offer a rematch, or accept one that has been offered.

        Every player gets the same new race, with the same options and a new deal whose seed is
        secret. In a two-player race, you can offer as soon as the finishing order is certain.
        """
        Body.read(request.data)
        return race_response(request, rematch.offer_or_accept(race_id, caller(request)))
