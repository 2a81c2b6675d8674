"""Checking and hashing passwords, with a rate limit on failed attempts."""

import unicodedata
from typing import Any

from django.contrib.auth import authenticate
from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext

from games.errors import Forbidden, Invalid, Unauthenticated
from games.infra.limits.windows import FAILED_SIGN_INS
from games.models import Sanction, User
from games.models.users import handle_for

from .sanctions import describe_sanction


class LimitedBackend(ModelBackend):
    """The authentication backend for every sign-in, the admin's too. It rate-limits failures."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **kwargs: Any,
    ) -> User | None:
        # Count the attempt before checking it, so that concurrent guesses are limited too.
        handle = handle_for(username or "")
        FAILED_SIGN_INS.spend(handle)
        user = super().authenticate(request, username, _canonical(password or ""))
        if user:
            FAILED_SIGN_INS.forget(handle)
        return user


def check_password(name: str, password: str) -> User:
    """Return the account with this name and password, or raise Unauthenticated or Forbidden."""
    user = authenticate(username=name, password=password)
    if user is None:
        named = User.objects.named(name)
        if named and named.banned and named.check_password(_canonical(password)):
            raise ban_refusal(named)
        raise Unauthenticated(gettext("That name and password do not match an account."))
    return user


def latest_ban(user: User) -> Sanction | None:
    bans = user.sanctions.filter(kind__in=[Sanction.Kind.BAN, Sanction.Kind.CHEATING_BAN])
    return bans.order_by("created_at").last()


def ban_refusal(user: User) -> Forbidden:
    """Return a Forbidden error that carries the message of the user's latest ban."""
    if ban := latest_ban(user):
        return Forbidden(describe_sanction(ban.values or {"message": ban.message}))
    return Forbidden(gettext("This account has been banned."))


def confirm_password(user: User, password: str) -> None:
    """Raise Invalid unless this is the user's password. Use it before a sensitive action."""
    confirmed = authenticate(username=user.handle, password=password)
    if confirmed is None or confirmed != user:
        raise Invalid({"password": [gettext("That is not your password.")]})
    user.password = confirmed.password  # Checking the password may have upgraded its hash.


def hash_password(password: str, field: str = "password") -> str:
    try:
        validate_password(password)
    except ValidationError as error:
        raise Invalid({field: error.messages}) from None
    return make_password(_canonical(password))


def _canonical(password: str) -> str:
    """Normalize a password, since keyboards differ in how they compose an accent."""
    return unicodedata.normalize("NFC", password)
