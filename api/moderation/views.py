from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.common import cursors
from api.common.routing import CURSOR, route
from api.common.views import AccountView, caller
from games.accounts.selectors import get_user
from games.infra.limits import windows
from games.infra.paging import newest
from games.moderation import reports
from games.moderation.selectors import notice_view, notices_of, report_view

from . import requests, responses


class Reports(APIView):
    @route(
        "createReport",
        responses.Report,
        status=201,
        body=requests.NewReport,
        refusals="not_found",
        limit=windows.REPORTS_BY_ADDRESS,
    )
    def post(self, request: Request) -> Response:
        """Report a player to the moderators.

        They are not told who reported them. The same report again adds its note to the first.
        """
        body = requests.NewReport.read(request.data)
        user, race_id, note = get_user(body["user"]), body.get("race"), body.get("note")
        made = reports.report(caller(request), user, body["reason"], race_id, note)
        return Response(report_view(made), status=201)


class Notices(AccountView):
    @route("listNotices", responses.NoticeList, parameters=[CURSOR], refusals="forbidden")
    def get(self, request: Request) -> Response:
        """List what the moderators have told you, newest first."""
        rows = notices_of(caller(request))
        page = newest(rows, [rows], cursors.read_cursor(request))
        return Response(cursors.listed(request, page.viewed(notice_view)))
