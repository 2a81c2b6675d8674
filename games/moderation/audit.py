"""Recording what is done about a user, and telling them."""

from collections.abc import Collection

from django.db.models import F

from games import clock
from games.accounts.locks import lock_user
from games.infra.db import writing
from games.models import Race, Sanction, User

from .selectors import notices_of


def record(
    kind: Sanction.Kind,
    user: User,
    moderator: User | None,
    done: str,
    reason: str = "",
    race: Race | None = None,
    removed_name: str = "",
) -> None:
    """Call it in the transaction that does it."""
    message = f"{done} Reason: {reason}" if reason else done
    with writing():
        user.sanctions.create(
            kind=kind, moderator=moderator, message=message, race=race, removed_name=removed_name
        )
        if kind != Sanction.Kind.DISMISSAL:
            User.objects.filter(pk=user.pk).update(
                has_notices=True, times_sanctioned=F("times_sanctioned") + 1
            )


def retire(user: User, *kinds: Sanction.Kind) -> None:
    """Stop showing notices that are no longer true. Call it before recording what is."""
    user.sanctions.filter(kind__in=kinds, read_at=None).update(read_at=clock.now())


def mark_read(user: User, notice_ids: Collection[str]) -> None:
    with lock_user(user):  # or a new one could be hidden
        unread = notices_of(user).filter(read_at=None)
        unread.filter(pk__in=notice_ids).update(read_at=clock.now())
        User.objects.filter(pk=user.pk).update(has_notices=unread.exists())
