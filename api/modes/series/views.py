from django.conf import settings
from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiResponse
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.common import cursors
from api.common.calendars import CALENDAR, calendar_response, check_schedule
from api.common.idempotency import idempotently
from api.common.routing import CURSOR, IDEMPOTENCY_KEY, route
from api.common.shapes import Body
from api.common.views import OpenToRead, caller, viewer_id
from api.races.requests import Leave, split_options
from games.infra.addresses import site_origin
from games.infra.limits import windows
from games.modes.series import entries
from games.modes.series import services as series
from games.modes.series.models import Series
from games.modes.series.selectors import races_of, require_visible_series, series_page, series_view
from games.modes.series.spreadsheets import standings_csv

from . import requests, responses


def _response(request: Request, found: Series, status: int = 200) -> Response:
    return Response(series_view(found, site_origin(request)), status=status)


class OwnSeries(APIView):
    @route("listSeries", responses.SeriesList, parameters=[CURSOR])
    def get(self, request: Request) -> Response:
        """List the series that you host or have joined, newest first."""
        page = series_page(caller(request), cursors.read_cursor(request))
        origin = site_origin(request)
        return Response(
            cursors.listed(request, page.viewed(lambda each: series_view(each, origin)))
        )

    @route(
        "createSeries",
        responses.Series,
        status=201,
        body=requests.NewSeries,
        parameters=[IDEMPOTENCY_KEY],
        refusals="rate_limited",
    )
    def post(self, request: Request) -> HttpResponse:
        """Create a series of races, with you as its host.

        Players join the first race. As each race finishes, they are entered in the next.
        """
        host, body = caller(request), requests.NewSeries.read(request.data)
        deal_options, race_options = split_options(body)

        def create() -> Response:
            check_schedule(body)
            windows.NEW_RACES.spend(host.id)
            made = series.create_series(
                host, deal_options=deal_options, race_options=race_options, **body
            )
            return _response(request, made, 201)

        return idempotently(request, host, create)


class SeriesView(OpenToRead):
    """A view of one series, which is missing for anyone who may not see it."""

    def perform_authentication(self, request: Request) -> None:
        """Authenticate lazily, so that a bad token does not stop anyone from reading a series."""

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        require_visible_series(self.kwargs["series_id"], viewer_id(request))


class SeriesDetail(SeriesView):
    @route("getSeries", responses.Series)
    def get(self, request: Request, series_id: str) -> Response:
        """Read a series and its standings."""
        return _response(request, series.advance_series(series_id))

    @route(
        "changeSeries",
        responses.Series,
        body=requests.SeriesChange,
        refusals="already_started series_over",
    )
    def patch(self, request: Request, series_id: str) -> Response:
        """As host, rename a series or give it a new time. Its players are told of the time."""
        changes = requests.SeriesChange.read(request.data)
        return _response(request, series.change_series(series_id, caller(request), **changes))


class Standings(SeriesView):
    @route(
        "getStandingsCsv",
        also={(200, "text/csv"): OpenApiResponse(OpenApiTypes.STR, "A row for each player.")},
    )
    def get(self, request: Request, series_id: str) -> HttpResponse:
        """Download the standings for a spreadsheet.

        It is UTF-8 with a byte order mark. A name that a spreadsheet would run or convert gets a
        leading apostrophe.
        """
        view = series_view(series.advance_series(series_id), site_origin(request))
        headers = {"Content-Disposition": f'attachment; filename="standings-{view["id"]}.csv"'}
        return HttpResponse(standings_csv(view), "text/csv; charset=utf-8", headers=headers)


class SeriesCalendar(SeriesView):
    @route("getSeriesCalendar", also=CALENDAR)
    def get(self, request: Request, series_id: str) -> HttpResponse:
        """Download a scheduled series' calendar entry. It lasts for all the rounds' time limits."""
        found = series.advance_series(series_id)
        first = next(iter(races_of(found)), None)
        return calendar_response(
            first,
            series_view(found, site_origin(request)),
            found.name or f"{found.title} · {settings.SITE_NAME}",
            found.rounds * first.time_limit_s if first else 0,
        )


class JoinSeries(SeriesView):
    @route("joinSeries", responses.Series, refusals="race_full series_over")
    def post(self, request: Request, series_id: str) -> Response:
        """Join a series by taking a seat in its next round.

        If that round is full or has started, you are listed in `asking` until the host admits you.
        """
        Body.read(request.data)
        return _response(request, entries.join(series_id, caller(request)))


class LeaveSeries(SeriesView):
    @route("leaveSeries", responses.Series, body=Leave)
    def post(self, request: Request, series_id: str) -> Response:
        """Leave a series. The host can name a `user`, to remove them or refuse their request."""
        leaver_id = Leave.read(request.data).get("user")
        return _response(request, entries.leave(series_id, caller(request), leaver_id))


class Admit(SeriesView):
    @route(
        "admitToSeries",
        responses.Series,
        body=requests.Admission,
        refusals="not_a_player race_full series_over",
    )
    def post(self, request: Request, series_id: str) -> Response:
        """As host, admit a user to the series. They play from the next round that starts."""
        user_id = requests.Admission.read(request.data)["user"]
        return _response(request, entries.admit(series_id, caller(request), user_id))


class Void(SeriesView):
    @route(
        "voidRound",
        responses.Series,
        body=requests.RoundChoice,
        refusals="not_started series_over",
    )
    def post(self, request: Request, series_id: str) -> Response:
        """As host, void a round. It scores nothing and is played again; its replay stays."""
        race_id = requests.RoundChoice.read(request.data)["race"]
        return _response(request, series.void_round(series_id, caller(request), race_id))


class TakeOver(SeriesView):
    @route("hostSeries", responses.Series)
    def post(self, request: Request, series_id: str) -> Response:
        """As one of a club's organisers, become the host of its night, who can start a round."""
        Body.read(request.data)
        return _response(request, series.take_over(series_id, caller(request)))


class Stop(SeriesView):
    @route("stopSeries", responses.Series)
    def post(self, request: Request, series_id: str) -> Response:
        """As host, end the series. A round that is under way is played out, and counts."""
        Body.read(request.data)
        return _response(request, series.stop(series_id, caller(request)))
