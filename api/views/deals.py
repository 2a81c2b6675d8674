from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api import requests
from games.selectors.deals import deal_view, get_deal
from games.services.deals import make_deal

from .base import OpenView


class Deals(APIView):
    def post(self, request: Request) -> Response:
        deal, created = make_deal(**requests.NewDeal.read(request.data))
        return Response(deal_view(deal), status=201 if created else 200)


class DealDetail(OpenView):
    def get(self, request: Request, deal_id: str) -> Response:
        return Response(deal_view(get_deal(deal_id)))
