"""Who has opened a socket, and at which address."""

from importlib import import_module
from io import BytesIO
from typing import NamedTuple

from django.conf import settings
from django.contrib import auth
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest

from api.authentication import bearer_token
from games.addresses import client_address, site_origin
from games.engine.views import Json
from games.errors import Invalid
from games.models import Token


class Visitor(NamedTuple):
    origin: str
    address: str
    user_id: str | None = None
    token: Token | None = None

    @property
    def credential(self) -> str | None:
        """What would have to be revoked to shut them out."""
        return self.token.id if self.token else self.user_id


def identify(scope: Json) -> Visitor:
    scheme = "https" if scope.get("scheme") == "wss" else "http"
    request = ASGIRequest(scope | {"method": "GET", "scheme": scheme}, BytesIO())
    try:
        origin, reached_at = site_origin(request), f"{scheme}://{request.get_host()}"
    except DisallowedHost:
        raise Invalid({"Host": ["This server does not answer to that name."]}) from None
    address = client_address(request)
    if token := bearer_token(request):
        return Visitor(origin, address, token.user_id, token)

    # Any site's page can make a browser send our cookie, but none can forge the Origin.
    key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    if not key or request.headers.get("Origin") not in (origin, reached_at):
        return Visitor(origin, address)
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    return Visitor(origin, address, auth.get_user(request).pk)
