"""Making and revoking API tokens."""

import secrets
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext, gettext_lazy

from games import clock
from games.errors import Invalid, Unauthenticated
from games.infra import bulletins
from games.infra.limits.windows import NEW_TOKENS
from games.infra.lookup import by_id
from games.models import Token, User
from games.models.users import MAX_TOKEN_NAME_LENGTH, OVERLAY, Scope

from .names import clean_name
from .selectors import token_digest
from .sessions import valid_session_keys

# The kind of bulletin that closes sockets. Its audience holds token ids, and user ids for sockets
# opened with a session cookie.
REVOKED = "revoked"


@contextmanager
def lock_signed_in_user(user: User) -> Iterator[None]:
    """Lock the user's row, or refuse if their password has changed since this request read it.

    Otherwise a request in progress during a recovery could issue new credentials after it.
    """
    with transaction.atomic():
        as_checked = User.objects.filter(pk=user.pk, password=user.password)
        if not as_checked.select_for_update(no_key=True).first():
            raise Unauthenticated(gettext("That password has just been changed."))
        yield


def create_sign_in_token(user: User, scopes: Collection[str] | None = None) -> str:
    """Issue a token with these scopes, or else with all, and return its secret."""
    return _issue(user, "Sign-in", scopes or Scope.values)[1]


def create_token(user: User, name: str, scopes: Collection[str]) -> tuple[Token, str]:
    """Issue a token for a program, and return it with its secret. The secret is not stored."""
    if set(scopes) != {OVERLAY} and not (scopes and set(scopes) <= {Scope.READ, Scope.PLAY}):
        raise Invalid({"scopes": [gettext("Choose read, play or both; or overlay alone.")]})
    name = clean_name(name, MAX_TOKEN_NAME_LENGTH)
    NEW_TOKENS.spend(user.id)
    return _issue(user, name, scopes)


def revoke_token(user: User, token_id: str) -> None:
    revoke(
        user.tokens.filter(
            pk=by_id(
                user.tokens.all(), token_id, gettext_lazy("There is no token with that id.")
            ).pk
        )
    )


def revoke(tokens: QuerySet[Token], *, browsers_of: User | None = None) -> None:
    """Delete these tokens, and close the sockets that use them.

    If `browsers_of` is given, also close the sockets which that user opened with a session cookie.
    """
    with transaction.atomic():
        credentials = [
            *tokens.values_list("pk", flat=True),
            *([browsers_of.id] if browsers_of else []),
        ]
        tokens.delete()
        bulletins.post(REVOKED, "", credentials)


def new_secret(prefix: str = "dr") -> str:
    return f"{prefix}_{secrets.token_urlsafe(32)}"


def _issue(user: User, name: str, scopes: Collection[str]) -> tuple[Token, str]:
    scopes = [scope for scope in (*Scope.values, OVERLAY) if scope in scopes]
    secret = new_secret()
    with lock_signed_in_user(user):
        token = Token.objects.create(
            user=user, name=name, scopes=scopes, digest=token_digest(secret)
        )
    return token, secret


def revoked_among(credentials: list[str]) -> set[str]:
    """Return those of these token ids, user ids and session keys that are no longer valid."""
    tokens = Token.objects.filter(pk__in=credentials, user__is_active=True)
    tokens = tokens.exclude(expires_at__lte=clock.now())
    doubtful = set(credentials) - set(tokens.values_list("pk", flat=True))
    users = User.objects.filter(pk__in=doubtful, is_active=True)
    doubtful -= set(users.values_list("pk", flat=True))
    return doubtful - valid_session_keys(doubtful)
