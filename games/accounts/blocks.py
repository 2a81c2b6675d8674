"""Blocking and unblocking other users."""

from django.db import transaction
from django.utils.translation import gettext

from games.errors import Forbidden
from games.infra.limits import windows
from games.models import Block, User

from .events import blocking_user, user_blocked

MAX_BLOCKS = 1000


def block(user: User, other: User) -> None:
    if other == user or other.house_level:
        raise Forbidden(gettext("You cannot block yourself, or a house bot."))
    windows.BLOCKS.spend(user.id)
    with transaction.atomic():
        if user.blocks.exclude(blocked=other).count() >= MAX_BLOCKS:
            raise Forbidden(
                gettext("You can block at most %(limit)s players. Unblock one first.")
                % {"limit": MAX_BLOCKS}
            )
        Block.objects.bulk_create([Block(blocker=user, blocked=other)], ignore_conflicts=True)
        blocking_user.send(sender=None, user=other, by=user)
        user_blocked.announce(user=other, by=user)


def unblock(user: User, other: User) -> None:
    user.blocks.filter(blocked=other).delete()
