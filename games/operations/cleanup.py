"""Deleting old unused rows. A race that was played is never deleted."""

import logging
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import IntegrityError, transaction
from django.db.models import PROTECT, Exists, OuterRef, ProtectedError, QuerySet

from games import clock
from games.infra.events import merge_answers
from games.infra.idempotency import KEEP_RECEIPTS
from games.infra.maintenance import Ages, cleaning_up
from games.models import Deal, Race, Receipt, User
from games.races.kinds import all_policies

logger = logging.getLogger(__name__)

# This leaves time to check a cancelled race's seed against its commitment.
KEEP_CANCELLED_RACES = timedelta(days=7)
KEEP_IDLE_GUESTS = timedelta(days=30)
# Every unused row is deleted before it is this old, so the hourly run skips older rows.
_MAX_SCAN_AGE = timedelta(days=Race.MAX_DAYS_AHEAD + 60)
_ROWS_PER_TRANSACTION = 100  # On SQLite, moves wait for each transaction.


def clean_up(*, only_recent: bool = False) -> dict[str, int]:
    """Delete old unused rows, and return how many of each kind were deleted."""
    now = clock.now()
    since = now - _MAX_SCAN_AGE if only_recent else clock.to_datetime(0)
    ages = Ages(now - KEEP_CANCELLED_RACES, now - KEEP_IDLE_GUESTS, since)
    old = ages.created_over_a_month_ago
    guests = User.objects.filter(old, handle=None, presences=None)
    if settings.BY_INVITATION:  # There, a guest who was deleted could not come back.
        guests = guests.none()
    # The order matters: deleting one group can leave rows of the next unused.
    unused = {
        "lobbies": _cancelled_races(ages),
        **merge_answers(cleaning_up, ages=ages),
        "guests": _unprotected(guests),
        "deals": _unprotected(Deal.objects.filter(old)),
        "receipts": Receipt.objects.filter(created_at__lt=now - KEEP_RECEIPTS),
        "sessions": Session.objects.filter(expire_date__lt=now),
    }
    removed = {label: _remove(rows) for label, rows in unused.items()}
    if any(removed.values()):
        logger.info("Cleaned up", extra={"fields": removed})
    return removed


def _cancelled_races(ages: Ages) -> QuerySet[Race]:
    races = Race.objects.filter(status=Race.Status.CANCELLED, created_at__lt=ages.week_ago)
    races = races.exclude(scheduled_at__gt=ages.week_ago)
    for policy in all_policies():
        races = races.exclude(policy.cancelled_races_to_keep(ages))
    return races


def _unprotected(rows: QuerySet[Any]) -> QuerySet[Any]:
    """Exclude the rows that any model refers to with `on_delete=PROTECT`."""
    for relation in rows.model._meta.get_fields(include_hidden=True):
        if getattr(relation, "on_delete", None) is PROTECT:
            referring = relation.related_model.objects.filter(
                **{relation.field.name: OuterRef("pk")}
            )
            rows = rows.exclude(Exists(referring))
    return rows


def _remove(rows: QuerySet[Any]) -> int:
    keys, removed = list(rows.values_list("pk", flat=True)), 0
    for first in range(0, len(keys), _ROWS_PER_TRANSACTION):
        # A row may have come into use since it was listed. Its batch can wait for next time.
        with suppress(IntegrityError, ProtectedError), transaction.atomic():
            _, counts = rows.filter(pk__in=keys[first : first + _ROWS_PER_TRANSACTION]).delete()
            removed += counts.get(rows.model._meta.label, 0)
    return removed
