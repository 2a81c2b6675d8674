"""Authlib's authorization server, on our models: codes with PKCE, refresh and revocation."""

import secrets
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from authlib.integrations import django_oauth2
from authlib.oauth2 import rfc6749, rfc7009, rfc7636
from authlib.oauth2.rfc6749 import grants
from authlib.oauth2.rfc6749.authenticate_client import authenticate_none
from authlib.oauth2.rfc6749.util import extract_basic_authorization
from django.db.models import QuerySet
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode

from games import clock
from games.accounts.selectors import token_digest
from games.accounts.tokens import new_secret
from games.models import App, Authorization, Token, User
from games.models.users import Scope

from . import redirects, selectors, services

AUTH_METHODS = ["none"]  # Apps have no client secret. PKCE protects the code instead.

# A used refresh token returns the same response for this long, in case the first one was lost.
REFRESH_GRACE = timedelta(minutes=2)


class Client(rfc6749.ClientMixin):
    def __init__(self, app: App) -> None:
        self.app = app

    def get_client_id(self) -> str:
        return self.app.id

    def get_default_redirect_uri(self) -> str | None:
        first, *others = self.app.redirect_uris
        return None if others else str(first)

    def check_redirect_uri(self, redirect_uri: str) -> bool:
        return redirects.is_registered(redirect_uri, self.app.redirect_uris)

    def get_allowed_scope(self, scope: str | None) -> str:
        return (scope or "").strip() or Scope.READ.value

    def check_endpoint_auth_method(self, method: str, endpoint: str) -> bool:
        return method in AUTH_METHODS

    def check_response_type(self, response_type: str) -> bool:
        return response_type == "code"

    def check_grant_type(self, grant_type: str) -> bool:
        return grant_type in (CodeGrant.GRANT_TYPE, RefreshGrant.GRANT_TYPE)


class Credential(rfc6749.AuthorizationCodeMixin, rfc6749.TokenMixin):
    """An adapter that presents an Authorization to Authlib as a code or as a token."""

    code_challenge_method = "S256"

    def __init__(self, authorization: Authorization) -> None:
        self.authorization, self.code_challenge = authorization, authorization.code_challenge

    def get_redirect_uri(self) -> str:
        return self.authorization.redirect_uri

    def get_scope(self) -> str:
        return " ".join(self.authorization.scopes)

    def check_client(self, client: Client) -> bool:
        return self.authorization.app_id == client.app.id


Request = rfc6749.OAuth2Request[Client, User]


def _first(authorizations: QuerySet[Authorization]) -> Credential | None:
    found = authorizations.select_related("app", "user", "token").first()
    return Credential(found) if found else None


def _revoke_any(authorizations: QuerySet[Authorization], client: Client) -> None:
    """Revoke the given authorizations, but only those granted to this OAuth client.

    Call this when a code or token is used twice. That means it has leaked, and either use may be
    the thief's.
    """
    if (own := authorizations.filter(app=client.app)).exists():
        services.revoke(own)


class CodeGrant(grants.AuthorizationCodeGrant[Client, User, Credential]):
    TOKEN_ENDPOINT_AUTH_METHODS = AUTH_METHODS

    def save_authorization_code(self, code: str, request: Request) -> None:
        services.authorize(
            request.client.app,
            request.user,
            (request.scope or "").split(),
            code=code,
            challenge=request.payload.data["code_challenge"],
            redirect_uri=request.payload.redirect_uri or "",
        )

    def query_authorization_code(self, code: str, client: Client) -> Credential | None:
        fresh = selectors.with_code(code).filter(
            created_at__gt=clock.now() - services.CODE_LIFETIME
        )
        return _first(fresh.filter(app=client.app, token=None))

    def authenticate_user(self, authorization_code: Credential) -> User:
        return authorization_code.authorization.user

    def delete_authorization_code(self, authorization_code: Credential) -> None:
        """Do nothing, because `save_token` has already used up the code."""

    def revoke_authorization_code_tokens(self, code: str, client: Client) -> None:
        """Revoke the tokens issued for a reused code, if the request has its PKCE verifier.

        The code alone is not enough, since used codes remain in browser history.
        """
        verifier = self.request.form.get("code_verifier", "")
        if verifier.isascii():
            challenge = rfc7636.create_s256_code_challenge(verifier)
            _revoke_any(selectors.with_code(code).filter(code_challenge=challenge), client)


class RefreshGrant(grants.RefreshTokenGrant[Client, User, Credential]):
    TOKEN_ENDPOINT_AUTH_METHODS = AUTH_METHODS
    INCLUDE_NEW_REFRESH_TOKEN = True

    def authenticate_refresh_token(self, refresh_token: str) -> Credential | None:
        family = selectors.with_refresh_token(refresh_token)
        unspent = family.filter(refresh_digest=token_digest(refresh_token))
        just_spent = family.filter(refresh_digest=token_digest(_next_pair(refresh_token)[1]))
        return _first(
            unspent.filter(selectors.issued_within(selectors.REFRESH_TOKEN_LIFETIME))
            | just_spent.filter(selectors.issued_within(REFRESH_GRACE))
        )

    def authenticate_user(self, refresh_token: Credential) -> User:
        return refresh_token.authorization.user

    def revoke_old_credential(self, refresh_token: Credential) -> None:
        """Do nothing, because `save_token` has already used up the refresh token."""

    def revoke_refresh_token_tokens(self, refresh_token: str, client: Client) -> None:
        _revoke_any(selectors.with_refresh_token(refresh_token), client)


class Revocation(rfc7009.RevocationEndpoint[Client, User, Credential]):
    CLIENT_AUTH_METHODS = AUTH_METHODS

    def query_token(self, token_string: str, token_type_hint: str) -> Credential | None:
        is_access = token_type_hint == "access_token"
        find = selectors.with_access_token if is_access else selectors.with_refresh_token
        return _first(find(token_string))

    def revoke_token(self, token: Credential, request: Request) -> None:
        services.revoke(Authorization.objects.filter(pk=token.authorization.pk))


class S256Only(rfc7636.CodeChallenge):
    SUPPORTED_CODE_CHALLENGE_METHOD = ["S256"]


class Server(django_oauth2.AuthorizationServer[Client, User]):
    # The consent page shows these errors, and redirects only signed-in users.
    defer_anonymous_errors = False

    def __init__(self) -> None:
        super().__init__(Client, Token)
        self.scopes_supported = selectors.APP_SCOPES
        self.register_token_generator("default", _new_tokens)
        self.register_client_auth_method("none", _identify_app)
        self.register_grant(CodeGrant, [S256Only()])
        self.register_grant(RefreshGrant)
        self.register_endpoint(Revocation)

    def query_client(self, client_id: str) -> Client | None:
        app = selectors.find_app(client_id)
        return Client(app) if app else None

    def save_token(self, token: dict[str, Any], request: Request) -> None:
        spent = (request.authorization_code or request.refresh_token).authorization
        scopes = token["scope"].split()
        issued = services.issue(spent, token["access_token"], token["refresh_token"], scopes)
        if not (issued and issued.expires_at):
            _revoke_any(Authorization.objects.filter(pk=spent.pk), request.client)
            raise rfc6749.InvalidGrantError
        token["scope"] = " ".join(issued.scopes)
        token["expires_in"] = round((issued.expires_at - clock.now()).total_seconds())


def _identify_app(find_client: Callable[[str], Client | None], request: Request) -> Client | None:
    """Find the app by `client_id`, by HTTP Basic with no password, or by the token that it sends.

    Stock clients do each of these by default. RFC 6749 asks for no `client_id` in a refresh.
    """
    if request.payload.client_id:
        return authenticate_none(find_client, request)
    client_id, password = extract_basic_authorization(request.headers)
    if client_id and not password:
        return find_client(client_id)
    if secret := request.form.get("refresh_token") or request.form.get("token"):
        held = _first(selectors.with_refresh_token(secret) | selectors.with_access_token(secret))
        if held:
            return find_client(held.authorization.app_id)
        if "refresh_token" in request.form:
            raise rfc6749.InvalidGrantError
    return None


def _new_tokens(scope: str, request: Request, **others: Any) -> dict[str, Any]:
    if request.refresh_token:
        access, refresh = _next_pair(request.form["refresh_token"])
    else:
        access, refresh = new_secret(), f"{new_secret('drr')}.{secrets.token_urlsafe(32)}"
    return {
        "token_type": "Bearer",
        "access_token": access,
        "refresh_token": refresh,
        "scope": request.client.get_allowed_scope(scope),
    }


def _next_pair(refresh_token: str) -> tuple[str, str]:
    """Return the (access token, refresh token) that replace this refresh token.

    Both are derived from it and the site's secret key, so a repeated refresh gets the same pair
    even though only hashes are stored.
    """
    spent = token_digest(refresh_token)
    access, refresh = (
        urlsafe_base64_encode(salted_hmac(f"oauth {kind}", spent, algorithm="sha256").digest())
        for kind in ("access", "refresh")
    )
    return f"dr_{access}", f"{selectors.family_of(refresh_token)}.{refresh}"


server = Server()
