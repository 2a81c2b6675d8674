"""Routes for a user's privacy preferences and blocks."""

from rest_framework.request import Request
from rest_framework.response import Response

from api.common import cursors
from api.common.routing import CURSOR, route
from api.common.views import AccountView, caller
from games.accounts import blocks
from games.accounts import services as accounts
from games.accounts.selectors import get_user, preferences_view, user_view
from games.infra.paging import newest

from . import requests, responses


class Preferences(AccountView):
    @route("getPreferences", responses.Preferences, refusals="forbidden")
    def get(self, request: Request) -> Response:
        """Read your language, and whether you take challenges and appear offline."""
        return Response(preferences_view(caller(request)))

    @route("setPreferences", responses.Preferences, body=requests.NewPreferences)
    def patch(self, request: Request) -> Response:
        """Change the preferences that you name."""
        choices = requests.NewPreferences.read(request.data)
        return Response(preferences_view(accounts.set_preferences(caller(request), **choices)))


class Blocks(AccountView):
    @route("listBlocks", responses.UserList, parameters=[CURSOR], refusals="forbidden")
    def get(self, request: Request) -> Response:
        """List the users whom you have blocked, the latest first."""
        rows = caller(request).blocks.all()
        page = newest(rows.select_related("blocked"), [rows], cursors.read_cursor(request))
        return Response(cursors.listed(request, page.viewed(lambda row: user_view(row.blocked))))


class BlockDetail(AccountView):
    @route("block", status=204)
    def put(self, request: Request, user_id: str) -> Response:
        """Block a user.

        They cannot challenge you or join what you host, and are not paired with you.
        """
        blocks.block(caller(request), get_user(user_id))
        return Response(status=204)

    @route("unblock", status=204)
    def delete(self, request: Request, user_id: str) -> Response:
        """Unblock a user."""
        blocks.unblock(caller(request), get_user(user_id))
        return Response(status=204)
