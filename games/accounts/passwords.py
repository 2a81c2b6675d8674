"""Changing a password, and revoking the access that the old one gave.

The API, /admin/, recovery and `manage changepassword` all go through this module.
"""

import unicodedata

from django.utils.translation import gettext

from games.errors import Forbidden
from games.models import Token, User
from games.models.users import Scope

from . import tokens
from .locks import lock_user
from .signin import confirm_password, hash_password


def change_password(
    user: User, password: str, new_password: str, keep: Token | None = None
) -> None:
    """Change a password, and revoke every sign-in but `keep`. Program and app tokens are kept."""
    if user.guest:
        raise Forbidden(gettext("A guest has no password. Register to set one."))
    confirm_password(user, password)
    hashed = hash_password(new_password, "new_password")
    with tokens.lock_signed_in_user(user):
        sign_ins = [each for each in user.tokens.all() if Scope.ACCOUNT in each.scopes]
        _store(user, hashed, ending=[each for each in sign_ins if each != keep])
        user.recovery_codes.all().delete()  # Anyone with the old password could have made these.


def reset_password(user: User, hashed: str) -> None:
    """Set a password without checking the old one, and revoke all sessions and tokens."""
    with lock_user(user):
        _store(user, hashed, ending=list(user.tokens.all()))
        user.authorizations.all().delete()  # These include OAuth codes not yet exchanged.


class ResetOnChange:
    """A password validator that validates nothing, and is used for its `password_changed` hook.

    The hook makes `set_password` and `save`, as in `manage changepassword`, revoke all access.
    """

    def validate(self, password: str, user: User | None = None) -> None:
        pass

    def get_help_text(self) -> str:
        return gettext("Changing it signs you out everywhere else.")

    def password_changed(self, password: str, user: User) -> None:
        # Signing in normalizes accents, and Django's hashing does not.
        is_normal = unicodedata.is_normalized("NFC", password)
        hashed = user.password if is_normal else hash_password(password)
        with lock_user(user):
            reset_password(user, hashed)
            user.recovery_codes.all().delete()


def _store(user: User, hashed: str, ending: list[Token]) -> None:
    user.password = hashed
    User.objects.filter(pk=user.pk).update(password=hashed)
    tokens.revoke(user.tokens.filter(pk__in=[each.pk for each in ending]), browsers_of=user)
