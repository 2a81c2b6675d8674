"""Guests and accounts."""

from django.db import IntegrityError

from games.errors import Forbidden, NameTaken
from games.infra.db import writing
from games.models import Token, User
from games.models.users import Scope, handle_for

from . import tokens
from .events import registering_user, user_renamed
from .names import clean_name, random_name
from .signin import confirm_password, hash_password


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
    user_renamed.announce(user=guest)
    return guest


def register(name: str, password: str, *, bot: bool = False, caller: User | None = None) -> User:
    """Make an account. A guest who calls this becomes that account, with their id and races."""
    name = clean_name(name)
    account = {
        "name": name,
        "handle": handle_for(name),
        "bot": bot,
        "password": hash_password(password),
    }
    try:
        with writing():
            if not (caller and User.objects.filter(pk=caller.pk, handle=None).update(**account)):
                return User.objects.create(**account)
            registering_user.send(User, user=caller)
    except IntegrityError:
        raise NameTaken from None
    caller.refresh_from_db()
    user_renamed.announce(user=caller)
    return caller


def set_preferences(user: User, **choices: bool) -> User:
    for name, choice in choices.items():
        setattr(user, name, choice)
    with writing():
        user.save(update_fields=list(choices))
    return user


def change_password(
    user: User, password: str, new_password: str, keep: Token | None = None
) -> None:
    """Set a password, and end every sign-in but `keep`. Tokens made for programs stay."""
    if user.guest:
        raise Forbidden("A guest has no password. Register to set one.")
    confirm_password(user, password)
    user.password = hash_password(new_password, "new_password")
    with writing():
        user.save(update_fields=["password"])
        ended = [
            each.pk for each in user.tokens.all() if Scope.ACCOUNT in each.scopes and each != keep
        ]
        tokens.revoke(user.tokens.filter(pk__in=ended), browsers_of=user)
