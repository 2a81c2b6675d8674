from django.http import HttpResponse
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.common.idempotency import idempotently
from api.common.routing import IDEMPOTENCY_KEY, route
from api.common.views import OpenView, caller
from games.deals.pool import order_deal
from games.deals.selectors import deal_view, get_deal
from games.infra.limits import windows

from . import requests, responses


class Deals(APIView):
    @route(
        "createDeal",
        responses.Deal,
        status=201,
        body=requests.NewDeal,
        parameters=[IDEMPOTENCY_KEY],
        refusals="rate_limited",
        also={200: responses.Deal},
    )
    def post(self, request: Request) -> HttpResponse:
        """Create a deal.

        If you give a seed and its deal already exists, you get that deal with status 200.
        """
        body = requests.NewDeal.read(request.data)

        def create() -> Response:
            windows.NEW_RACES.spend(caller(request).id)
            deal, created = order_deal(**body)
            return Response(deal_view(deal), status=201 if created else 200)

        return idempotently(request, caller(request), create)


class DealDetail(OpenView):
    @route("getDeal", responses.Deal)
    def get(self, request: Request, deal_id: str) -> Response:
        """Read a deal."""
        return Response(deal_view(get_deal(deal_id)))
