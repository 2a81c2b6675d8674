"""Sending notices, retracting them, and marking them as read."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from games import clock
from games.infra import bulletins
from games.infra.lookup import is_id
from games.models import Notice, Race, User

from .kinds import Kind
from .selectors import notices_topic

BULLETIN = "notices"


def notify(
    kind: Kind,
    user_ids: Iterable[str],
    subject: str,
    *,
    key: str | None = None,
    race: Race | None = None,
    other_id: str | None = None,
    **values: Any,
) -> None:
    """Send a notice to these users, replacing any unread one with the same `key`.

    `key` defaults to the subject. Call this in the transaction that makes the change, so that the
    notice is never lost.
    """
    if not (user_ids := set(user_ids)):
        return
    people = User.objects.undeleted().filter(pk__in=user_ids, house_level=None)
    columns = {"kind": kind.code, "key": key or subject, "subject": subject, "values": values}
    store(
        [
            Notice(user_id=user_id, race=race, other_id=other_id, **columns)
            for user_id in people.values_list("pk", flat=True)
        ]
    )


def store(notices: list[Notice]) -> None:
    """Save notices that all have the same `key`, and push them to their users' open pages.

    They replace those users' unread notices with that key.
    """
    if notices:
        user_ids = [notice.user_id for notice in notices]
        with transaction.atomic(savepoint=False):
            Notice.objects.filter(key=notices[0].key, user__in=user_ids, read_at=None).delete()
            Notice.objects.bulk_create(notices)
            refresh(user_ids)


def retract(notices: QuerySet[Notice]) -> None:
    """Delete outdated notices, and update their users' open pages."""
    if user_ids := set(notices.values_list("user", flat=True)):
        with transaction.atomic():
            notices.delete()
            refresh(user_ids)


def mark_read(user: User, notice_ids: Collection[str]) -> None:
    unread = user.notices.filter(pk__in=[*filter(is_id, notice_ids)], read_at=None)
    with transaction.atomic():
        if unread.update(read_at=clock.now()):
            refresh([user.id])


def refresh(user_ids: Iterable[str]) -> None:
    """Push these users' unread notices to their open pages."""
    for user_id in sorted(user_ids):
        bulletins.post(BULLETIN, user_id, [notices_topic(user_id)])
