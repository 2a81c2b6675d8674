"""Recording what is done about a user, and telling them."""

from django.db import transaction

from games.models import Notice, Race, Sanction, User
from games.notices import services as notices
from games.notices.kinds import Kind

# A sanction's notice has the same code, and repeats its message.
NOTICE_KINDS = {
    code: Kind(code, "{message}")
    for code in Sanction.Kind.values
    if code != Sanction.Kind.DISMISSAL
}


def record(
    kind: Sanction.Kind,
    user: User,
    moderator: User | None,
    done: str,
    reason: str = "",
    race: Race | None = None,
) -> None:
    """Write the audit row, and tell the user. Call it in the transaction that does it."""
    message = f"{done} Reason: {reason}" if reason else done
    with transaction.atomic():
        sanction = user.sanctions.create(kind=kind, moderator=moderator, message=message, race=race)
        if kind in NOTICE_KINDS:
            columns = {"user": user, "kind": kind, "race": race, "values": {"message": message}}
            notices.store([Notice(id=sanction.id, key=sanction.id, **columns)])


def dismiss_notices(user: User, *kinds: Sanction.Kind) -> None:
    """Stop showing notices that are no longer true. Call it before recording what is."""
    untrue = user.notices.filter(kind__in=kinds, read_at=None)
    notices.mark_read(user, list(untrue.values_list("pk", flat=True)))
