"""Identifying a socket's user, address, origin and language from its handshake."""

from io import BytesIO
from typing import NamedTuple

from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.utils.translation import gettext

from api.common.authentication import bearer_token
from games.accounts.sessions import session_key_of
from games.engine.views import Json
from games.errors import Invalid
from games.infra.addresses import client_address, site_origin
from games.infra.languages import chosen_or_browser_language, scope_language
from games.models import Token, User


class Visitor(NamedTuple):
    origin: str
    address: str
    language: str
    user_id: str | None = None
    token: Token | None = None
    session_key: str | None = None

    @property
    def credentials(self) -> list[str]:
        """Return [token id], or [user id, session key], or [] for an anonymous visitor.

        Revoking any of these closes the socket.
        """
        if self.token:
            return [self.token.id]
        return [self.user_id, self.session_key] if self.user_id and self.session_key else []


def identify(scope: Json) -> Visitor:
    scheme = "https" if scope.get("scheme") == "wss" else "http"
    request = ASGIRequest(scope | {"method": "GET", "scheme": scheme}, BytesIO())
    try:
        origin, reached_at = site_origin(request), f"{scheme}://{request.get_host()}"
    except DisallowedHost:
        raise Invalid({"Host": [gettext("This server does not answer to that name.")]}) from None
    address = client_address(request)
    if token := bearer_token(request):
        return Visitor(origin, address, language_for(token.user, scope), token.user_id, token)

    # Any site's page can make a browser send our cookie, but none can forge the Origin.
    key = session_key_of(request)
    if not key or request.headers.get("Origin") not in (origin, reached_at):
        return Visitor(origin, address, scope_language(scope))
    request.session = SessionStore(key)
    user = auth.get_user(request)
    if not isinstance(user, User):
        return Visitor(origin, address, scope_language(scope))
    return Visitor(origin, address, language_for(user, scope), user.id, session_key=key)


def language_for(user: User, scope: Json) -> str:
    accepted = dict(scope["headers"]).get(b"accept-language", b"").decode("latin-1")
    return chosen_or_browser_language(user.language, accepted)
