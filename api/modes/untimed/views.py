from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.common.routing import route
from api.common.views import caller
from api.deals.requests import NewDeal
from api.races.responses import Race
from api.races.views import race_response
from games.modes.untimed.services import start_or_resume


class Untimed(APIView):
    @route("playUntimed", Race, status=201, body=NewDeal, also={200: Race}, refusals="rate_limited")
    def post(self, request: Request) -> Response:
        """Get a solo race that is kept for 21 days, and sets no best time.

        Call its `ready` route to start. If you have one that has not ended, you get that one with
        status 200.
        """
        race, is_new = start_or_resume(caller(request), **NewDeal.read(request.data))
        return race_response(request, race, 201 if is_new else 200)
