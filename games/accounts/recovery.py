"""Recovery codes, by which a lost password is replaced with no mail server."""

import secrets
import unicodedata

from games.errors import Forbidden, Unauthenticated
from games.infra.limits.windows import FAILED_RECOVERIES, FAILED_SIGN_INS
from games.models import RecoveryCode, User
from games.models.users import handle_for

from .locks import lock_user
from .passwords import reset_password
from .selectors import token_digest
from .signin import ban_refusal, confirm_password, hash_password
from .tokens import lock_signed_in_user

CODES = 8

# Crockford's alphabet, which leaves out the letters that are misread as digits.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_MISREAD = str.maketrans("OIL", "011")
_NO_MATCH = "That name and recovery code do not match an account. Each code works only once."


def renew_codes(user: User, password: str) -> list[str]:
    if user.guest:
        raise Forbidden("A guest has no password to lose. Register first.")
    confirm_password(user, password)
    return issue_codes(user)


def issue_codes(user: User) -> list[str]:
    """A new set, in place of any earlier one. They cannot be had again."""
    codes = ["-".join(_random_group() for _ in range(4)) for _ in range(CODES)]
    with lock_signed_in_user(user):  # or two sets could both stand
        user.recovery_codes.all().delete()
        RecoveryCode.objects.bulk_create(
            RecoveryCode(user=user, digest=_digest(each)) for each in codes
        )
    return codes


def recover(name: str, code: str, new_password: str) -> User:
    """Spend a code on a new password, and end all other access. A poor password spends nothing."""
    handle = handle_for(name)
    FAILED_RECOVERIES.spend(handle)
    held = RecoveryCode.objects.filter(user__handle=handle, digest=_digest(code))
    if not (found := held.select_related("user").first()):
        raise Unauthenticated(_NO_MATCH)
    FAILED_RECOVERIES.forget(handle)
    if found.user.banned:
        raise ban_refusal(found.user)
    hashed = hash_password(new_password, "new_password")
    with lock_user(found.user):
        if not RecoveryCode.objects.filter(pk=found.pk).delete()[0]:
            raise Unauthenticated(_NO_MATCH)
        reset_password(found.user, hashed)
    FAILED_SIGN_INS.forget(handle)
    return found.user


def _random_group() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(4))


def _digest(typed: str) -> str:
    """The same whatever its case, spacing, dashes or quotes."""
    plain = unicodedata.normalize("NFKC", typed).upper().translate(_MISREAD)
    return token_digest("".join(filter(str.isalnum, plain)))
