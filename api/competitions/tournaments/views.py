from django.http import HttpResponse, StreamingHttpResponse
from django.utils.translation import gettext
from drf_spectacular.utils import OpenApiParameter
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.common import cursors
from api.common.idempotency import idempotently
from api.common.routing import CURSOR, IDEMPOTENCY_KEY, route
from api.common.shapes import Body
from api.common.views import OpenToRead, caller, viewer, viewer_id
from api.competitions.bundles import Bundle, bundle_response
from api.races.requests import Leave, split_options
from games.competitions.clubs.selectors import get_visible_club
from games.competitions.seasons.finals import leaders
from games.competitions.seasons.selectors import get_visible_season
from games.competitions.tournaments import entries, selectors, services
from games.competitions.tournaments.bundles import tournament_record
from games.competitions.tournaments.models import Tournament
from games.competitions.tournaments.running import advance_for_a_request
from games.engine.views import Json
from games.errors import Invalid
from games.infra.addresses import site_origin
from games.infra.limits import lanes, windows
from games.infra.limits.lanes import in_lane
from games.infra.paging import newest
from games.models import User

from . import requests, responses


def _response(request: Request, tournament_id: str, status: int = 200) -> Response:
    tournament = advance_for_a_request(tournament_id, viewer_id(request))
    return Response(selectors.tournament_view(tournament, site_origin(request)), status)


def _from_season(season_id: str, top: int, host: User) -> Json:
    season = get_visible_season(season_id, host.id)
    if len(entrants := leaders(season)[:top]) < 2:
        raise Invalid({"season": [gettext("Its table does not have two members yet.")]})
    return {"club": season.club_id, "entrants": entrants}


class Tournaments(OpenToRead):
    @route(
        "listTournaments",
        responses.TournamentList,
        parameters=[OpenApiParameter("club", description="List this club's instead."), CURSOR],
        refusals="not_found",
    )
    def get(self, request: Request) -> Response:
        """List public tournaments and your own, newest first."""
        if club_id := request.query_params.get("club"):
            sources = [get_visible_club(club_id, viewer_id(request)).tournaments.all()]
        else:
            user = viewer(request)
            own = [selectors.tournaments_of(user)] if user else []
            sources = [Tournament.objects.filter(public=True), *own]
        page, origin = (
            newest(Tournament.objects.all(), sources, cursors.read_cursor(request)),
            site_origin(request),
        )
        return Response(
            cursors.listed(request, page.viewed(lambda t: selectors.tournament_summary(t, origin)))
        )

    @route(
        "createTournament",
        responses.Tournament,
        status=201,
        body=requests.NewTournament,
        parameters=[IDEMPOTENCY_KEY],
        refusals="not_found rate_limited",
    )
    def post(self, request: Request) -> HttpResponse:
        """Create a knockout or an arena, with you as its host. You play only if you join."""
        host, body = caller(request), requests.NewTournament.read(request.data)
        body["deal_options"], body["race_options"] = split_options(body)
        season_id, top = body.pop("season", None), body.pop("top")

        def create() -> Response:
            body.update({} if season_id is None else _from_season(season_id, top, host))
            club_id = body.pop("club", None) or None
            public = body["race_options"].pop("public") and not club_id
            made = services.create_tournament(host, club_id=club_id, public=public, **body)
            return Response(selectors.tournament_view(made, site_origin(request)), status=201)

        return idempotently(request, host, create)


class TournamentDetail(OpenToRead):
    @route("getTournament", responses.Tournament)
    @in_lane(lanes.TABLES)
    def get(self, request: Request, tournament_id: str) -> Response:
        """Read a tournament, with its matches and its table."""
        return _response(request, tournament_id)

    @route(
        "changeTournament",
        responses.Tournament,
        body=requests.TournamentChange,
        refusals="already_started rate_limited",
    )
    def patch(self, request: Request, tournament_id: str) -> Response:
        """As host, rename a tournament or, before its start, move it or set its seeds."""
        changes = requests.TournamentChange.read(request.data)
        services.change_tournament(tournament_id, caller(request), **changes)
        return _response(request, tournament_id)


class Entry(APIView):
    @route("getOwnEntry", responses.OwnEntry)
    def get(self, request: Request, tournament_id: str) -> Response:
        """Read where you stand in a tournament, and which race is yours now."""
        user = caller(request)
        tournament = selectors.get_visible_tournament(tournament_id, user.id)
        return Response(selectors.own_entry_view(tournament, user.id))


class JoinTournament(APIView):
    @route(
        "joinTournament",
        responses.Tournament,
        refusals="race_full already_started tournament_over rate_limited",
    )
    def post(self, request: Request, tournament_id: str) -> Response:
        """Enter a tournament, or come back to an arena after a pause.

        Each of your races then comes to your event socket. Be `ready` for it within `ready_s`.
        """
        Body.read(request.data)
        entries.join(tournament_id, caller(request))
        return _response(request, tournament_id)


class LeaveTournament(APIView):
    @route(
        "leaveTournament", responses.Tournament, body=Leave, refusals="not_a_player rate_limited"
    )
    def post(self, request: Request, tournament_id: str) -> Response:
        """Leave a knockout, or pause in an arena. The host can name a `user`, to remove them."""
        entries.leave(tournament_id, caller(request), Leave.read(request.data).get("user"))
        return _response(request, tournament_id)


class StartTournament(APIView):
    @route(
        "startTournament", responses.Tournament, refusals="no_players tournament_over rate_limited"
    )
    def post(self, request: Request, tournament_id: str) -> Response:
        """As host, start a tournament now."""
        Body.read(request.data)
        services.start_tournament(tournament_id, caller(request))
        return _response(request, tournament_id)


class StopTournament(APIView):
    @route("stopTournament", responses.Tournament, refusals="rate_limited")
    def post(self, request: Request, tournament_id: str) -> Response:
        """As host, end a running arena early, or call off any other tournament."""
        Body.read(request.data)
        services.stop_tournament(tournament_id, caller(request))
        return _response(request, tournament_id)


class TournamentBundle(OpenToRead):
    @route("getTournamentBundle", Bundle, limit=windows.EXPORTS)
    @in_lane(lanes.DOWNLOADS)
    def get(self, request: Request, tournament_id: str) -> StreamingHttpResponse:
        """Download the result so far with all its replays, as one signed file."""
        tournament = advance_for_a_request(tournament_id, viewer_id(request))
        return bundle_response(tournament_record(tournament.id))
