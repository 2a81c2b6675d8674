from rest_framework.permissions import IsAuthenticatedOrReadOnly
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api import cursors, requests
from games.addresses import site_origin
from games.errors import Invalid
from games.models import Race
from games.selectors.deals import get_deal
from games.selectors.listings import visible_races
from games.selectors.races import as_sent, race_view, race_views
from games.services import lobby, schedule
from games.services.deals import make_deal

from .base import OpenView, caller, viewer


def race_response(request: Request, race: Race, status: int = 200) -> Response:
    return Response(as_sent(race_view(race), site_origin(request)), status=status)


class Races(APIView):
    permission_classes = (IsAuthenticatedOrReadOnly,)

    def get(self, request: Request) -> Response:
        statuses = set(filter(None, request.query_params.get("status", "").split(",")))
        if not statuses <= set(Race.Status.values):
            raise Invalid({"status": [f"Must be among {', '.join(Race.Status.values)}."]})
        page = visible_races(
            viewer(request),
            size=cursors.PAGE_SIZE,
            after=cursors.read_cursor(request),
            statuses=list(statuses),
            player_id=request.query_params.get("player") or None,
        )
        results = [as_sent(race, site_origin(request)) for race in race_views(page.races)]
        return Response({"results": results, "next": cursors.next_url(request, page.next)})

    def post(self, request: Request) -> Response:
        options = requests.NewRace.read(request.data)
        deal_id = options.pop("deal", None)
        wanted = {name: options.pop(name) for name in ("variant", "seed") if name in options}
        deal = make_deal(**wanted)[0] if deal_id is None else get_deal(deal_id)
        return race_response(request, lobby.create_race(caller(request), deal, **options), 201)


class RaceDetail(OpenView):
    def get(self, request: Request, race_id: str) -> Response:
        return race_response(request, schedule.current_race(race_id))


class Join(APIView):
    def post(self, request: Request, race_id: str) -> Response:
        requests.Shape.read(request.data)
        return race_response(request, lobby.join(race_id, caller(request)))


class Leave(APIView):
    def post(self, request: Request, race_id: str) -> Response:
        leaver_id = requests.Leave.read(request.data).get("user")
        return race_response(request, lobby.leave(race_id, caller(request), leaver_id))


class Ready(APIView):
    def post(self, request: Request, race_id: str) -> Response:
        ready = requests.Ready.read(request.data)["ready"]
        return race_response(request, lobby.set_ready(race_id, caller(request), ready))


class Start(APIView):
    def post(self, request: Request, race_id: str) -> Response:
        requests.Shape.read(request.data)
        return race_response(request, lobby.start(race_id, caller(request)))
