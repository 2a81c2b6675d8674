from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.common import cursors
from api.common.calendars import CALENDAR
from api.common.idempotency import idempotently
from api.common.routing import CURSOR, IDEMPOTENCY_KEY, route
from api.common.shapes import Body
from api.common.views import OpenToRead, caller, viewer_id
from api.competitions.bundles import Bundle, bundle_response
from api.races.requests import split_options
from games.competitions.clubs.selectors import get_visible_club
from games.competitions.seasons import files, selectors, services
from games.competitions.seasons.models import Season
from games.competitions.seasons.nights import advance_for_a_request
from games.infra.addresses import site_origin
from games.infra.limits import lanes, windows
from games.infra.limits.lanes import in_lane
from games.infra.paging import newest
from games.invitations.access import open_to_strangers_if

from . import requests, responses

_PRIVATE = {"Cache-Control": "private, no-cache"}


def _response(request: Request, season: Season, status: int = 200) -> Response:
    origin = site_origin(request)
    feed = selectors.calendar_url(season, viewer_id(request), origin)
    return Response(selectors.season_view(season, origin) | {"calendar_url": feed}, status)


def _current(request: Request, season_id: str) -> Season:
    return advance_for_a_request(season_id, viewer_id(request))


class Seasons(OpenToRead):
    @route("listSeasons", responses.SeasonList, parameters=[CURSOR])
    def get(self, request: Request, club_id: str) -> Response:
        """List a club's seasons, newest first."""
        seasons = get_visible_club(club_id, viewer_id(request)).seasons.all()
        page, origin = (
            newest(seasons, [seasons], cursors.read_cursor(request)),
            site_origin(request),
        )
        return Response(
            cursors.listed(request, page.viewed(lambda s: selectors.season_summary(s, origin)))
        )

    @route(
        "createSeason",
        responses.Season,
        status=201,
        body=requests.NewSeason,
        parameters=[IDEMPOTENCY_KEY],
        refusals="rate_limited",
    )
    def post(self, request: Request, club_id: str) -> HttpResponse:
        """As an organiser, plan a season. Each night opens by itself, as a series."""
        user, body = caller(request), requests.NewSeason.read(request.data)
        body["deal_options"], body["race_options"] = split_options(body)
        return idempotently(
            request,
            user,
            lambda: _response(request, services.create_season(club_id, user, **body), 201),
        )


class SeasonDetail(OpenToRead):
    @route("getSeason", responses.Season)
    @in_lane(lanes.TABLES)
    def get(self, request: Request, season_id: str) -> Response:
        """Read a season, with its nights and its table."""
        return _response(request, _current(request, season_id))

    @route("changeSeason", responses.Season, body=requests.SeasonChange, refusals="rate_limited")
    def patch(self, request: Request, season_id: str) -> Response:
        """As an organiser, rename a season or change how many nights count."""
        services.change_season(
            season_id, caller(request), **requests.SeasonChange.read(request.data)
        )
        return _response(request, _current(request, season_id))


class ChangeNight(APIView):
    @route(
        "changeNight",
        responses.Season,
        body=requests.NightChange,
        refusals="already_started rate_limited",
    )
    def patch(self, request: Request, season_id: str, number: int) -> Response:
        """As an organiser, move a night, cancel it, or put it back. The members are told."""
        changes = requests.NightChange.read(request.data)
        services.change_night(season_id, caller(request), number, **changes)
        return _response(request, _current(request, season_id))


class OpenNight(APIView):
    @route("openNight", responses.Season, refusals="cancelled rate_limited")
    def post(self, request: Request, season_id: str, number: int) -> Response:
        """As an organiser, open a night now, if it is not open yet or nobody came.

        You host its series, and play only if you join it.
        """
        Body.read(request.data)
        services.open_night_now(season_id, caller(request), number)
        return _response(request, _current(request, season_id))


class StopSeason(APIView):
    @route("stopSeason", responses.Season, refusals="rate_limited")
    def post(self, request: Request, season_id: str) -> Response:
        """As an organiser, cancel the nights that have not begun, and the final."""
        Body.read(request.data)
        services.stop_season(season_id, caller(request))
        return _response(request, _current(request, season_id))


class SeasonStandings(OpenToRead):
    @route(
        "getSeasonCsv",
        also={(200, "text/csv"): OpenApiResponse(OpenApiTypes.STR, "A row for each player.")},
    )
    @in_lane(lanes.TABLES)
    def get(self, request: Request, season_id: str) -> HttpResponse:
        """Download the table for a spreadsheet, with a column for each night."""
        season = _current(request, season_id)
        headers = _PRIVATE | {
            "Content-Disposition": f'attachment; filename="season-{season.id}.csv"'
        }
        return HttpResponse(files.season_csv(season), "text/csv; charset=utf-8", headers=headers)


def _subscriber_id(request: HttpRequest | Request, season_id: str) -> str | None:
    return selectors.subscriber_id(season_id, request.GET.get("key", ""))


class SeasonCalendar(OpenToRead):
    @open_to_strangers_if(_subscriber_id)
    @route(
        "getSeasonCalendar",
        also=CALENDAR,
        parameters=[
            OpenApiParameter("key", description="From `calendar_url`, in place of a token.")
        ],
    )
    def get(self, request: Request, season_id: str) -> HttpResponse:
        """Read a season's nights and final, as a calendar feed to subscribe to."""
        subscriber = _subscriber_id(request, season_id)
        season = selectors.get_visible_season(season_id, subscriber or viewer_id(request))
        feed = files.season_calendar(season, site_origin(request))
        return HttpResponse(feed, "text/calendar; charset=utf-8", headers=_PRIVATE)


class SeasonBundle(OpenToRead):
    @route("getSeasonBundle", Bundle, limit=windows.EXPORTS)
    @in_lane(lanes.DOWNLOADS)
    def get(self, request: Request, season_id: str) -> StreamingHttpResponse:
        """Download the table and the final so far with all their replays, as one signed file."""
        return bundle_response(files.season_record(_current(request, season_id)))
