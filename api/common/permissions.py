"""What a token's scopes allow. A browser's session is a full sign-in."""

from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request

from games.errors import Forbidden
from games.models import Token
from games.models.users import Scope


def require_scope(token: object, scope: Scope) -> None:
    if isinstance(token, Token) and scope not in token.scopes:
        if scope == Scope.ACCOUNT:
            raise Forbidden("Only a full sign-in can manage the account. Use POST /api/v1/tokens.")
        raise Forbidden(f"This token lacks the '{scope}' scope.")


class CanPlay(BasePermission):
    """Any token reads. Only one with `play` acts."""

    def has_permission(self, request: Request, view: object) -> bool:
        if request.method not in SAFE_METHODS:
            require_scope(request.auth, Scope.PLAY)
        return request.user.is_authenticated


class ManagesAccount(BasePermission):
    def has_permission(self, request: Request, view: object) -> bool:
        require_scope(request.auth, Scope.ACCOUNT)
        return request.user.is_authenticated
