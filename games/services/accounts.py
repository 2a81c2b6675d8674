"""Guests, accounts and their tokens."""

import secrets
import unicodedata

from django.contrib.auth import authenticate
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError

from games.db import writing
from games.errors import Forbidden, Invalid, NameTaken, Unauthenticated
from games.models import Race, Token, User
from games.models.users import handle_for
from games.selectors.users import token_digest

from .changes import changing
from .names import clean_name, random_name


def create_guest(name: str | None = None) -> User:
    guest = User(name=random_name() if name is None else clean_name(name))
    guest.set_unusable_password()
    with writing():
        guest.save(force_insert=True)
    return guest


def rename_guest(guest: User, name: str) -> User:
    if not guest.guest:
        raise Forbidden("An account keeps its name.")
    guest.name = clean_name(name)
    with writing():
        User.objects.filter(pk=guest.pk, handle=None).update(name=guest.name)
    _refresh_lobbies(guest)
    return guest


def register(name: str, password: str, *, bot: bool = False, caller: User | None = None) -> User:
    """Make an account. A guest who calls this becomes that account, with their id and races."""
    name = clean_name(name)
    account = {"name": name, "handle": handle_for(name), "bot": bot, "password": _hash(password)}
    try:
        with writing():
            if not (caller and User.objects.filter(pk=caller.pk, handle=None).update(**account)):
                return User.objects.create(**account)
    except IntegrityError:
        raise NameTaken from None
    caller.refresh_from_db()
    _refresh_lobbies(caller)
    return caller


def check_password(name: str, password: str) -> User:
    """The account with this name and password."""
    user = authenticate(username=name, password=_canonical(password))
    if user is None:
        raise Unauthenticated("That name and password do not match an account.")
    return user


def issue_token(user: User) -> str:
    """A new token's secret, which cannot be had again."""
    secret = f"dr_{secrets.token_urlsafe(32)}"
    with writing():
        Token.objects.create(user=user, digest=token_digest(secret))
    return secret


def _hash(password: str) -> str:
    try:
        validate_password(password)
    except ValidationError as error:
        raise Invalid({"password": error.messages}) from None
    return make_password(_canonical(password))


def _canonical(password: str) -> str:
    """Keyboards differ in how they compose an accent."""
    return unicodedata.normalize("NFC", password)


def _refresh_lobbies(user: User) -> None:
    lobbies = Race.objects.filter(games__user=user, status=Race.Status.WAITING)
    for race_id in list(lobbies.values_list("pk", flat=True)):
        with changing(race_id) as race:
            if race.status == Race.Status.WAITING:
                race.version += 1
