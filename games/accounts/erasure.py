"""Account deletion. The user's races are kept for their opponents, but are anonymized."""

from django.db import transaction

from games import clock
from games.models import User
from games.models.users import ERASED_NAME

from . import tokens
from .events import erasing_user, replacing_name, user_deactivated, user_renamed
from .signin import confirm_password


def delete_account(user: User, password: str = "") -> None:
    if not user.guest:
        confirm_password(user, password)

    with transaction.atomic():
        user.name, user.is_active = ERASED_NAME, False
        user.deactivated_at = clock.now()
        user.handle = None if user.guest else f"deleted {user.id}"
        user.is_staff = user.is_superuser = False
        user.last_login, user.outline, user.listed_name = None, "", ""
        user.set_unusable_password()
        # The signals follow the lock order: first what the user hosts, then their races.
        erasing_user.send(sender=None, user=user)
        replacing_name.send(sender=None, user=user)
        user.save()
        user.receipts.all().delete()
        user.blocks.all().delete()
        user.recovery_codes.all().delete()
        tokens.revoke(user.tokens.all(), browsers_of=user)
    user_deactivated.announce(user=user)
    user_renamed.announce(user=user)
