from django.contrib import messages
from django.contrib.auth import logout, update_session_auth_hash
from django.http import HttpResponse
from django.utils.translation import gettext
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from api.common import cursors
from api.common.idempotency import idempotently
from api.common.permissions import require_scope
from api.common.routing import CURSOR, IDEMPOTENCY_KEY, route
from api.common.views import AccountView, caller
from games.accounts import erasure, passwords, recovery, tokens
from games.accounts import services as accounts
from games.accounts.selectors import own_tokens, token_view, user_view
from games.infra.limits import lanes
from games.infra.limits.lanes import in_lane
from games.infra.paging import newest
from games.models import Token
from games.models.users import Scope

from . import requests, responses


class Me(APIView):
    @route("getMe", responses.User)
    def get(self, request: Request) -> Response:
        """Read who you are."""
        return Response(user_view(caller(request)))

    @route("rename", responses.User, body=requests.Rename, refusals="name_taken")
    def patch(self, request: Request) -> Response:
        """Change your name.

        An account can be renamed once in 30 days, and then signs in with the new name.
        """
        require_scope(request.auth, Scope.ACCOUNT)
        user = accounts.rename(caller(request), **requests.Rename.read(request.data))
        return Response(user_view(user))


class Tokens(AccountView):
    @route("listTokens", responses.TokenList, parameters=[CURSOR], refusals="forbidden")
    def get(self, request: Request) -> Response:
        """List your tokens, without their secrets."""
        rows = own_tokens(caller(request))
        page = newest(rows, [rows], cursors.read_cursor(request))
        return Response(cursors.listed(request, page.viewed(token_view)))

    @route(
        "createToken",
        responses.IssuedToken,
        status=201,
        body=requests.NewToken,
        parameters=[IDEMPOTENCY_KEY],
        refusals="rate_limited",
    )
    def post(self, request: Request) -> HttpResponse:
        """Create an API token for a program.

        The `read` scope lets it see what you see, and `play` also lets it create, join and play
        races. Neither can manage your account. `overlay`, used alone, gives a key for a stream
        overlay.
        """
        body = requests.NewToken.read(request.data)

        def create() -> Response:
            token, secret = tokens.create_token(caller(request), **body)
            return Response(token_view(token) | {"token": secret}, status=201)

        return idempotently(request, caller(request), create)


class TokenDetail(AccountView):
    @route("revokeToken", status=204)
    def delete(self, request: Request, token_id: str) -> Response:
        """Revoke a token, and close its sockets."""
        tokens.revoke_token(caller(request), token_id)
        return Response(status=204)


class RecoveryCodes(AccountView):
    @route(
        "createRecoveryCodes",
        responses.RecoveryCodes,
        status=201,
        body=requests.PasswordCheck,
        refusals="rate_limited",
    )
    @in_lane(lanes.PASSWORDS)
    def post(self, request: Request) -> Response:
        """Create new account recovery codes. Any earlier codes stop working."""
        codes = recovery.renew_codes(caller(request), **requests.PasswordCheck.read(request.data))
        return Response({"codes": codes}, status=201)


class Password(AccountView):
    @route("changePassword", status=204, body=requests.NewPassword, refusals="rate_limited")
    @in_lane(lanes.PASSWORDS)
    def post(self, request: Request) -> Response:
        """Change your password. Your recovery codes stop working.

        You are signed out everywhere else. Tokens that you created for programs keep working.
        """
        token = request.auth if isinstance(request.auth, Token) else None
        passwords.change_password(
            caller(request), **requests.NewPassword.read(request.data), keep=token
        )
        if token is None:
            update_session_auth_hash(request, caller(request))
        return Response(status=204)


class Deletion(AccountView):
    @route("deleteMe", status=204, body=requests.Confirmation, refusals="rate_limited")
    @in_lane(lanes.PASSWORDS)
    def post(self, request: Request) -> Response:
        """Delete your account permanently.

        Your opponents keep their results. Your name is removed from the replays of your races, and
        the server signs the changed replays.
        """
        erasure.delete_account(caller(request), **requests.Confirmation.read(request.data))
        if request.auth is None:
            logout(request)
            messages.success(request, gettext("Your account has been deleted."))
        return Response(status=204)
