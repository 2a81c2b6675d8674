from django.utils.translation import gettext
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.common.routing import route
from api.common.views import caller
from games.accounts.selectors import get_user
from games.errors import Forbidden
from games.infra.limits import windows
from games.models import Token
from games.moderation import reports
from games.moderation.selectors import report_view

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

        The player is not told who reported them. If you repeat a report that is still open, your
        new note is added to it.
        """
        if isinstance(request.auth, Token) and request.auth.expires_at:  # only apps' tokens expire
            raise Forbidden(
                gettext("An app cannot report anyone for its user. Link to the player's page.")
            )
        body = requests.NewReport.read(request.data)
        user, race_id, note = get_user(body["user"]), body.get("race"), body.get("note")
        made = reports.report(caller(request), user, body["reason"], race_id, note)
        return Response(report_view(made), status=201)
