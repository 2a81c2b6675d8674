"""Bearer token authentication. The site's own pages use DRF's session authentication instead."""

from typing import Any, cast

from django.http import HttpRequest
from django.utils.translation import gettext
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from games.accounts.selectors import get_token
from games.errors import Unauthenticated
from games.infra.db_errors import OUTAGE_ERRORS
from games.models import Token, User


def bearer_token(request: HttpRequest | Request) -> Token | None:
    """Return the request's token. Middleware asks before the view does, so it is read only once."""
    if not hasattr(request, "bearer_token"):
        try:
            vars(request)["bearer_token"] = _read_token(request)
        except (Unauthenticated, *OUTAGE_ERRORS) as error:
            vars(request)["bearer_token"] = error
    found: Token | Exception | None = cast(Any, request).bearer_token
    if isinstance(found, Exception):
        raise found
    return found


def _read_token(request: HttpRequest | Request) -> Token | None:
    match request.headers.get("Authorization", "").split():
        case []:
            return None
        case [scheme, *_] if scheme.lower() == "basic":
            return None  # basic credentials are for a proxy in front of the site
        case [scheme, secret] if scheme.lower() == "bearer":
            return get_token(secret)
    raise Unauthenticated(gettext("Send the header as 'Authorization: Bearer TOKEN'."))


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        token = bearer_token(request)
        return (token.user, token) if token else None

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"
