"""Changing a password, and ending what the old one gave access to."""

from games.errors import Forbidden
from games.infra.db import writing
from games.models import Token, User
from games.models.users import Scope

from . import tokens
from .signin import confirm_password, hash_password


def change_password(
    user: User, password: str, new_password: str, keep: Token | None = None
) -> None:
    """Set a password, and end every sign-in but `keep`. Tokens made for programs stay."""
    if user.guest:
        raise Forbidden("A guest has no password. Register to set one.")
    confirm_password(user, password)
    hashed = hash_password(new_password, "new_password")
    with writing():
        set_password(user, hashed, keep)
        user.recovery_codes.all().delete()  # whoever knew the old password could have made them


def set_password(user: User, hashed: str, keep: Token | None = None) -> None:
    user.password = hashed
    with writing():
        user.save(update_fields=["password"])
        ended = [
            each.pk for each in user.tokens.all() if Scope.ACCOUNT in each.scopes and each != keep
        ]
        tokens.revoke(user.tokens.filter(pk__in=ended), browsers_of=user)
