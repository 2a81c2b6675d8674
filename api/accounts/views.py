from django.contrib.auth import update_session_auth_hash
from drf_spectacular.utils import OpenApiParameter
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.common import cursors
from api.common.permissions import require_scope
from api.common.routing import CURSOR, route
from api.common.views import OpenView, viewer
from games.accounts import directory, recovery, signin, tokens
from games.accounts import services as accounts
from games.accounts.selectors import get_user, user_view
from games.infra.addresses import client_address
from games.infra.limits import lanes, windows
from games.infra.limits.lanes import in_lane
from games.invitations.access import open_to_strangers
from games.invitations.services import admitting
from games.models import User
from games.models.users import Scope

from . import requests, responses


def _signed_in(user: User, scopes: list[str] | None) -> Response:
    token = tokens.create_sign_in_token(user, scopes)
    return Response({"user": user_view(user), "token": token}, status=201)


class Guests(OpenView):
    @open_to_strangers
    @route(
        "createGuest",
        responses.SignIn,
        status=201,
        body=requests.NewGuest,
        refusals="forbidden name_taken rate_limited",
    )
    def post(self, request: Request) -> Response:
        """Become a guest, and get a token."""
        body = requests.NewGuest.read(request.data)
        windows.NEW_USERS.spend(client_address(request))
        with admitting(body.get("invite")):
            guest = accounts.create_guest(body.get("name"))
        return _signed_in(guest, body.get("scopes"))


class Users(APIView):
    permission_classes = (AllowAny,)

    @route(
        "findUsers",
        responses.Directory,
        parameters=[
            OpenApiParameter("name", required=True, description="Its start, in any case."),
            CURSOR,
        ],
        refusals="rate_limited",
    )
    def get(self, request: Request) -> Response:
        """Find accounts by the start of their name, the shortest names first."""
        windows.NAME_SEARCHES.spend(client_address(request))
        start = request.query_params.get("name", "")
        page = directory.find_accounts(start, cursors.read_cursor(request))
        return Response(cursors.listed(request, page))

    @open_to_strangers
    @route(
        "register",
        responses.SignIn,
        status=201,
        body=requests.NewUser,
        refusals="forbidden name_taken rate_limited",
    )
    @in_lane(lanes.PASSWORDS)
    def post(self, request: Request) -> Response:
        """Make an account, and get a token.

        A guest who calls this keeps their id and races.
        """
        require_scope(request.auth, Scope.ACCOUNT)
        body = requests.NewUser.read(request.data)
        windows.NEW_USERS.spend(client_address(request))
        scopes = body.pop("scopes", None)
        with admitting(body.pop("invite", None), viewer(request)):
            user = accounts.register(**body, caller=viewer(request))
        if request.auth is None and user == request.user:
            update_session_auth_hash(request, user)
        return _signed_in(user, scopes)


class SignIn(OpenView):
    @open_to_strangers
    @route(
        "signIn",
        responses.SignIn,
        status=201,
        body=requests.Credentials,
        refusals="unauthenticated forbidden rate_limited",
    )
    @in_lane(lanes.PASSWORDS)
    def post(self, request: Request) -> Response:
        """Sign in, and get a token with the scopes that you name, or with all."""
        body = requests.Credentials.read(request.data)
        windows.SIGN_INS.spend(client_address(request))
        return _signed_in(signin.check_password(body["name"], body["password"]), body.get("scopes"))


class Recover(OpenView):
    @open_to_strangers
    @route(
        "recover",
        responses.SignIn,
        status=201,
        body=requests.Recovery,
        refusals="unauthenticated forbidden",
        limit=windows.SIGN_INS,
    )
    @in_lane(lanes.PASSWORDS)
    def post(self, request: Request) -> Response:
        """Set a new password with a recovery code, and get a token.

        You are signed out everywhere else, and all your other tokens are revoked: those of
        programs, OAuth apps and stream overlays.
        """
        return _signed_in(recovery.recover(**requests.Recovery.read(request.data)), None)


class UserDetail(OpenView):
    @route("getUser", responses.User)
    def get(self, request: Request, user_id: str) -> Response:
        """Read a user."""
        return Response(user_view(get_user(user_id)))


class OnlineBots(OpenView):
    @route("listBots", responses.Directory, parameters=[CURSOR])
    def get(self, request: Request) -> Response:
        """List the bot accounts that are online, newest first."""
        page = directory.online_bots(cursors.read_cursor(request))
        return Response(cursors.listed(request, page))
