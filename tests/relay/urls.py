from django.http import HttpResponse
from django.urls import path
from rest_framework.views import APIView

from api.common.routing import route, routes
from api.races.responses import Race
from api.races.views import race_response
from games.deals.services import make_deal
from games.races import lobby

from .models import Relay


class Relays(APIView):
    @route("createRelay", Race, status=201)
    def post(self, request, team):
        """Make a race for a team."""
        options = {"seats": 1, "countdown_s": 0, "public": True}
        options["open_boards"] = "closed_boards" not in request.query_params
        deal, _ = make_deal()
        race = lobby.create_race(
            request.user, deal, kind="relay", details=Relay(team=team), **options
        )
        return race_response(request, race, 201)


def scored(request):
    return HttpResponse(Relay.objects.filter(is_scored=True).count())


api_urlpatterns = routes("relays", {"relays/<str:team>": Relays})
urlpatterns = [path("relays/scored", scored)]
