from django.http import HttpResponse
from django.utils.translation import gettext
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.common import cursors
from api.common.calendars import CALENDAR, calendar_response, check_schedule
from api.common.idempotency import idempotently
from api.common.routing import CURSOR, IDEMPOTENCY_KEY, route
from api.common.shapes import Body
from api.common.views import OpenToRead, OpenView, caller, viewer
from api.deals.requests import DEAL_FIELDS
from games.bots import skipping
from games.deals.pool import order_deal
from games.deals.selectors import get_deal
from games.errors import Invalid
from games.infra.addresses import site_origin
from games.infra.limits import lanes, windows
from games.infra.limits.lanes import in_lane
from games.infra.paging import Page
from games.models import Race
from games.races import lobby
from games.races.listings import visible_races
from games.races.locking import advance_race
from games.races.selectors import race_for_reader, race_view, race_views
from games.races.visibility import require_visible
from games.words.cards import variant_name

from . import requests, responses


def race_response(request: Request, race: Race, status: int = 200) -> Response:
    return Response(race_for_reader(race_view(race), site_origin(request)), status=status)


class Races(OpenToRead):
    @route(
        "listRaces",
        responses.RaceList,
        parameters=[
            OpenApiParameter("status", description="One or more statuses, with commas between."),
            OpenApiParameter("player", description="A user's id."),
            CURSOR,
        ],
    )
    def get(self, request: Request) -> Response:
        """List public races and your own, newest first."""
        statuses = set(filter(None, request.query_params.get("status", "").split(",")))
        if not statuses <= set(Race.Status.values):
            raise Invalid(
                {
                    "status": [
                        gettext("Must be among %(choices)s.")
                        % {"choices": ", ".join(Race.Status.values)}
                    ]
                }
            )
        page = visible_races(
            viewer(request),
            after=cursors.read_cursor(request),
            statuses=list(statuses),
            player_id=request.query_params.get("player") or None,
        )
        results = [race_for_reader(race, site_origin(request)) for race in race_views(page.rows)]
        return Response(cursors.listed(request, Page(results, page.next)))

    @route(
        "createRace",
        responses.Race,
        status=201,
        body=requests.NewRace,
        parameters=[IDEMPOTENCY_KEY],
        refusals="not_found not_finished cancelled deal_used rate_limited",
    )
    def post(self, request: Request) -> HttpResponse:
        """Create a race, with you as its host.

        If you give neither `deal` nor `seed`, the race gets a new deal whose seed is kept secret.
        """
        host, options = caller(request), requests.NewRace.read(request.data)
        deal_id = options.pop("deal", None)
        sources = {
            name: game for name in requests.race_sources if (game := options.pop(name, None))
        }
        wanted = {name: options.pop(name) for name in DEAL_FIELDS if name in options}

        def create() -> Response:
            check_schedule(options)
            windows.NEW_RACES.spend(host.id)
            if sources:
                [(name, game)] = sources.items()
                require_visible(game["race"], host.id)
                given = {key: value for key, value in options.items() if key in request.data}
                race = requests.race_sources[name](host, game, **given)
            else:
                deal = order_deal(**wanted)[0] if deal_id is None else get_deal(deal_id)
                race = lobby.create_race(host, deal, **options)
            return race_response(request, race, 201)

        return idempotently(request, host, create)


class RaceDetail(OpenView):
    @route("getRace", responses.Race)
    def get(self, request: Request, race_id: str) -> Response:
        """Read a race."""
        return race_response(request, advance_race(race_id))


class RaceCalendar(OpenView):
    @route("getRaceCalendar", also=CALENDAR)
    def get(self, request: Request, race_id: str) -> HttpResponse:
        """Download a scheduled race's calendar entry."""
        race = advance_race(race_id)
        return calendar_response(
            race,
            race_for_reader(race_view(race), site_origin(request)),
            gettext("%(game)s race") % {"game": variant_name(race.deal.variant)},
            race.countdown_s + race.time_limit_s,
        )


class Join(APIView):
    @route("joinRace", responses.Race, refusals="race_full already_started cancelled")
    def post(self, request: Request, race_id: str) -> Response:
        """Take a seat. Joining again changes nothing."""
        Body.read(request.data)
        return race_response(request, lobby.join(race_id, caller(request)))


class Leave(APIView):
    @route(
        "leaveRace",
        responses.Race,
        body=requests.LeaveRace,
        refusals="not_a_player already_started",
    )
    def post(self, request: Request, race_id: str) -> Response:
        """Leave a race before its countdown begins, or give up a seat that is kept for you.

        If you are the host, the next human player becomes host, or the race is cancelled if there
        is none. Set `stay_host` to give up your seat but remain the host.
        """
        body = requests.LeaveRace.read(request.data)
        race = lobby.leave(race_id, caller(request), body.get("user"), stay_host=body["stay_host"])
        return race_response(request, race)


class Ready(APIView):
    @route("setReady", responses.Race, body=requests.Ready, refusals="not_a_player cancelled")
    def post(self, request: Request, race_id: str) -> Response:
        """Mark yourself as ready to start.

        An unscheduled race begins its countdown once it has all its players and all are ready.
        """
        body = requests.Ready.read(request.data)
        return race_response(request, lobby.set_ready(race_id, caller(request), **body))


class Start(APIView):
    @route("startRace", responses.Race, body=requests.Start, refusals="no_players cancelled")
    def post(self, request: Request, race_id: str) -> Response:
        """As host, start with whoever is seated."""
        options = requests.Start.read(request.data)
        return race_response(request, lobby.start(race_id, caller(request), **options))


class Finish(APIView):
    @route("finishRace", responses.Race, refusals="not_a_player not_started cancelled rate_limited")
    @in_lane(lanes.SEARCHES)
    def post(self, request: Request, race_id: str) -> Response:
        """Finish the race now, if only the site's own bots are still playing.

        The bots' remaining moves are stored with the times at which they would have been played.
        The host of a series can also use this to end a voided round, whoever is still playing.
        """
        Body.read(request.data)
        return race_response(request, skipping.finish_now(race_id, caller(request)))
