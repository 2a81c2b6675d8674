"""The moderation audit log, and the notices that tell users of its entries."""

from typing import Any

from django.db import transaction
from django.utils import translation

from games.accounts.sanctions import describe_sanction
from games.models import Notice, Race, Sanction, User
from games.notices import services as notices
from games.notices.kinds import Kind

# Each kind of sanction has a kind of notice with the same code, which shows its message.
NOTICE_KINDS = {
    code: Kind(code, describe_sanction)
    for code in Sanction.Kind.values
    if code != Sanction.Kind.DISMISSAL
}


def record(
    kind: Sanction.Kind,
    user: User,
    moderator: User | None,
    code: str,
    reason: str = "",
    race: Race | None = None,
    **values: Any,
) -> None:
    """Log a sanction and notify the user. Call it in the transaction that applies the sanction.

    `code` names a sentence in `games.accounts.sanctions`, and `values` fill it in.
    """
    values |= {"code": code, "reason": reason}
    with translation.override("en"):
        message = describe_sanction(values)
    with transaction.atomic():
        sanction = user.sanctions.create(
            kind=kind, moderator=moderator, message=message, values=values, race=race
        )
        if kind in NOTICE_KINDS:
            columns = {"user": user, "kind": kind, "race": race, "values": values}
            notices.store([Notice(id=sanction.id, key=sanction.id, **columns)])


def dismiss_notices(user: User, *kinds: Sanction.Kind) -> None:
    """Mark the user's notices of these kinds as read. Call it before recording a newer one."""
    untrue = user.notices.filter(kind__in=kinds, read_at=None)
    notices.mark_read(user, list(untrue.values_list("pk", flat=True)))
