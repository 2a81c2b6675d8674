from rest_framework.request import Request
from rest_framework.response import Response

from api.common import cursors
from api.common.views import OpenToRead, viewer
from api.schemas import competition
from api.schemas.openapi import CURSOR, route
from games.accounts.selectors import get_user
from games.profiles import selectors as profiles


class Profile(OpenToRead):
    @route("getProfile", competition.Profile)
    def get(self, request: Request, user_id: str) -> Response:
        """Read a user's rating, streak and best times.

        Counts and times are from public races, and those that you were in.
        """
        return Response(profiles.profile_view(get_user(user_id), viewer(request)))


class Opponents(OpenToRead):
    @route("listOpponents", competition.OpponentList, parameters=[CURSOR])
    def get(self, request: Request, user_id: str) -> Response:
        """List a user's record against each opponent, the most often met first.

        It is from public races, and those that you were in.
        """
        page = profiles.opponents(get_user(user_id), viewer(request), cursors.read_cursor(request))
        return Response(cursors.listed(request, page))
