"""Recovery codes, which let a user reset a lost password without email."""

import secrets
from datetime import timedelta

from django.utils.translation import gettext, gettext_lazy

from games import clock
from games.errors import Forbidden, Unauthenticated
from games.infra.limits.windows import FAILED_RECOVERIES, FAILED_SIGN_INS
from games.models import Receipt, RecoveryCode, User
from games.models.users import handle_for, handles_for

from .locks import lock_user
from .passwords import reset_password
from .printed_codes import code_digest, derive_code
from .signin import ban_refusal, confirm_password, hash_password
from .tokens import lock_signed_in_user

CODE_COUNT = 8
_RESUBMIT_WINDOW = timedelta(minutes=10)

_NO_MATCH = gettext_lazy(
    "That name and recovery code do not match an account. Each code works only once."
)


def renew_codes(user: User, password: str) -> list[str]:
    if user.guest:
        raise Forbidden(gettext("A guest has no password to lose. Register first."))
    confirm_password(user, password)
    return issue_codes(user)


def issue_codes(user: User) -> list[str]:
    """Replace the user's recovery codes and return the new ones. Only their hashes are stored."""
    codes = _derive_codes(user, secrets.token_hex(32))
    with lock_signed_in_user(user):  # Without the lock, two requests could each store a set.
        user.recovery_codes.all().delete()
        _store(user, codes)
    return codes


def issue_first_codes(user: User, seed: str) -> None:
    """Store recovery codes derived from `seed`, unless the user already has some."""
    with lock_signed_in_user(user):
        if not user.recovery_codes.exists():
            _store(user, _derive_codes(user, seed))


def unspent_codes(user: User, seed: str) -> list[str]:
    """Return the codes that came from this seed and still work. Only the browser has the seed."""
    stored = set(user.recovery_codes.values_list("digest", flat=True))
    return [code for code in _derive_codes(user, seed) if code_digest(code) in stored]


def recover(name: str, code: str, new_password: str) -> User:
    """Use a recovery code to set a new password, revoke all access, and return the user.

    The code is not used up if the new password is rejected.
    """
    handle = handle_for(name)
    FAILED_RECOVERIES.spend(handle)
    held = RecoveryCode.objects.filter(user__handle__in=handles_for(name), digest=code_digest(code))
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
        Receipt.objects.get_or_create(user=found.user, key_digest=found.digest)
    FAILED_SIGN_INS.forget(handle)
    return found.user


def was_just_spent(name: str, code: str) -> bool:
    """Return whether this code was used to recover this account in the last few minutes."""
    recent = Receipt.objects.filter(created_at__gt=clock.now() - _RESUBMIT_WINDOW)
    return recent.filter(user__handle__in=handles_for(name), key_digest=code_digest(code)).exists()


def _derive_codes(user: User, seed: str) -> list[str]:
    return [derive_code("recovery code", f"{user.id} {n} {seed}") for n in range(CODE_COUNT)]


def _store(user: User, codes: list[str]) -> None:
    RecoveryCode.objects.bulk_create(
        RecoveryCode(user=user, digest=code_digest(each)) for each in codes
    )
