"""Registering apps, and issuing and revoking their tokens."""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import QuerySet
from django.utils.translation import gettext, gettext_lazy

from games import clock
from games.accounts import tokens
from games.accounts.names import clean_display_name
from games.accounts.selectors import token_digest
from games.errors import Forbidden
from games.infra.limits import windows
from games.infra.locks import named_lock
from games.infra.lookup import by_id
from games.models import App, Authorization, Token, User
from games.models.oauth import MAX_APP_NAME_LENGTH

from .redirects import clean_redirect_uris
from .selectors import APP_SCOPES, TOKEN_LIFETIME, family_of

CODE_LIFETIME = timedelta(minutes=2)
MAX_APPS = 20  # Per owner.
MAX_AUTHORIZATIONS = 20  # Per app and user. Each device has its own.

# All OAuth writes share one lock, so that no token can be issued during a revocation.
_LOCK = "oauth"


def create_app(owner: User, name: str, redirect_uris: list[str]) -> App:
    if owner.guest:
        raise Forbidden(gettext("Only an account can register an app. Register yourself first."))
    name, uris = clean_display_name(name, MAX_APP_NAME_LENGTH), clean_redirect_uris(redirect_uris)
    windows.NEW_TOKENS.spend(owner.id)
    with named_lock(_LOCK):
        if owner.apps.count() >= MAX_APPS:
            raise Forbidden(
                gettext("An account can have %(limit)s apps. Delete one first.")
                % {"limit": MAX_APPS}
            )
        return App.objects.create(owner=owner, name=name, redirect_uris=uris)


def delete_app(owner: User, client_id: str) -> None:
    delete_apps(
        owner.apps.filter(
            pk=by_id(owner.apps.all(), client_id, gettext_lazy("There is no app with that id.")).pk
        )
    )


def delete_apps(apps: QuerySet[App]) -> None:
    with named_lock(_LOCK):
        revoke(Authorization.objects.filter(app__in=apps))
        apps.delete()


def authorize(
    app: App, user: User, scopes: Collection[str], *, code: str, challenge: str, redirect_uri: str
) -> None:
    windows.NEW_TOKENS.spend(user.id)
    with named_lock(_LOCK), tokens.lock_signed_in_user(user):
        earlier = user.authorizations.filter(app=app)
        earlier.filter(token=None, created_at__lt=clock.now() - CODE_LIFETIME).delete()
        oldest = earlier.order_by("-created_at").values_list("pk", flat=True)
        revoke(earlier.filter(pk__in=list(oldest[MAX_AUTHORIZATIONS - 1 :])))
        Authorization.objects.create(
            app=app,
            user=user,
            scopes=_in_order(scopes),
            code_digest=token_digest(code),
            code_challenge=challenge,
            redirect_uri=redirect_uri,
        )


def issue(
    as_read: Authorization, access: str, refresh: str, scopes: Collection[str]
) -> Token | None:
    """Store `access` and `refresh` as an authorization's new tokens, and return the Token row.

    Return None if the code or refresh token being exchanged is used or revoked, or the user is
    inactive. A repeat of the same exchange returns the same Token and changes nothing.
    """
    with named_lock(_LOCK):
        # Lock the user's row, or a concurrent ban or recovery would miss the new token.
        user = User.objects.filter(pk=as_read.user_id, is_active=True)
        if not user.select_for_update(no_key=True).first():
            return None
        if issued := Token.objects.filter(digest=token_digest(access)).first():
            return issued
        unspent = Authorization.objects.filter(pk=as_read.pk, refresh_digest=as_read.refresh_digest)
        if not unspent.exists():
            return None
        token = as_read.token or Token(user=as_read.user, name=as_read.app.name)
        token.digest, token.scopes = token_digest(access), _in_order(scopes)
        token.expires_at = clock.now() + TOKEN_LIFETIME
        token.save()
        unspent.update(
            token=token,
            refresh_digest=token_digest(refresh),
            family_digest=token_digest(family_of(refresh)),
        )
    return token


def withdraw(user: User, client_id: str) -> None:
    """Stop an app from acting for the user, on every device."""
    revoke(
        user.authorizations.filter(
            app=by_id(App.objects.all(), client_id, gettext_lazy("There is no app with that id."))
        )
    )


def revoke(authorizations: QuerySet[Authorization]) -> None:
    """Delete these authorizations with their codes and tokens, and close their sockets."""
    with named_lock(_LOCK):
        held = Token.objects.filter(pk__in=authorizations.values("token"))
        if held.exists():
            tokens.revoke(held)
        authorizations.delete()


def _in_order(scopes: Collection[str]) -> list[str]:
    return [scope for scope in APP_SCOPES if scope in scopes]
