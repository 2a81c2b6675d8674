from rest_framework.request import Request
from rest_framework.response import Response

from api.common import cursors
from api.common.routing import CURSOR, route
from api.common.views import AccountView, caller
from games.infra.paging import newest
from games.notices.selectors import notice_view, notices_of
from games.notices.services import mark_read

from . import requests, responses


class Notices(AccountView):
    @route("listNotices", responses.NoticeList, parameters=[CURSOR], refusals="forbidden")
    def get(self, request: Request) -> Response:
        """List your notices, from the moderators or about your races, newest first."""
        rows = notices_of(caller(request))
        page = newest(rows, [rows], cursors.read_cursor(request))
        return Response(cursors.listed(request, page.viewed(notice_view)))


class ReadNotices(AccountView):
    @route("markNoticesRead", status=204, body=requests.NoticeIds)
    def post(self, request: Request) -> Response:
        """Mark notices as read, so that no page shows them again."""
        mark_read(caller(request), requests.NoticeIds.read(request.data)["ids"])
        return Response(status=204)
