"""Permissions based on a token's scopes. A browser session has every scope."""

from django.utils.translation import gettext
from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request

from games.errors import Forbidden
from games.models import Token
from games.models.users import Scope


def require_scope(token: object, scope: Scope) -> None:
    if isinstance(token, Token) and scope not in token.scopes:
        if scope == Scope.ACCOUNT:
            raise Forbidden(
                gettext("Only a full sign-in can manage the account. Use POST /api/v1/tokens.")
            )
        raise Forbidden(gettext("This token lacks the '%(scope)s' scope.") % {"scope": scope})


class CanPlay(BasePermission):
    """A permission that lets any signed-in user read, and requires the `play` scope to write."""

    def has_permission(self, request: Request, view: object) -> bool:
        if request.method not in SAFE_METHODS:
            require_scope(request.auth, Scope.PLAY)
        return request.user.is_authenticated


class ManagesAccount(BasePermission):
    def has_permission(self, request: Request, view: object) -> bool:
        require_scope(request.auth, Scope.ACCOUNT)
        return request.user.is_authenticated
