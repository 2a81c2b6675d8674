"""Removing what nobody will come back for. A race that was played is kept for ever."""

import logging
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import IntegrityError, transaction
from django.db.models import ProtectedError, QuerySet

from games import clock
from games.infra.idempotency import KEEP_RECEIPTS
from games.models import Challenge, Contest, Deal, Notice, Race, Receipt, Sanction, Series, User
from games.oauth.selectors import lapsed_tokens

logger = logging.getLogger(__name__)

# Long enough to check a cancelled race's seed against its commitment.
KEEP_CANCELLED_RACES = timedelta(days=7)
KEEP_IDLE_GUESTS = timedelta(days=30)
# Every unused row is removed before it is this old, so the hourly run reads no older ones.
_LAST_LOOK = timedelta(days=Race.MAX_DAYS_AHEAD + 60)
_ROWS_PER_TRANSACTION = 100  # moves wait behind each one on SQLite


def clean_up(*, only_recent: bool = False) -> dict[str, int]:
    """Remove what has lain unused for long enough. Returns how many of each kind went."""
    now = clock.now()
    old, last_week = now - KEEP_IDLE_GUESTS, now - KEEP_CANCELLED_RACES
    since = now - _LAST_LOOK if only_recent else clock.to_datetime(0)
    aged = {"created_at__gt": since, "created_at__lt": old}
    guests = User.objects.filter(handle=None, presences=None, hosted_contests=None, **aged)
    cancelled = Race.objects.filter(status="cancelled", created_at__lt=last_week)
    cancelled = cancelled.exclude(scheduled_at__gt=last_week).exclude(
        contest__closes_at__gt=last_week
    )
    contests = Contest.objects.filter(created_at__gt=since, finished_at__lt=last_week)
    # What a moderator has said stays, for the user's export.
    notices = Notice.objects.filter(**aged).exclude(kind__in=Sanction.Kind.values)
    removed = {
        "lobbies": _remove(cancelled),
        "series": _remove(Series.objects.filter(races=None, **aged)),
        "guests": _remove(guests.filter(games=None, hosted_races=None, hosted_series=None)),
        "deals": _remove(Deal.objects.filter(races=None, contest=None, **aged)),
        "receipts": _remove(Receipt.objects.filter(created_at__lt=now - KEEP_RECEIPTS)),
        "sessions": _remove(Session.objects.filter(expire_date__lt=now)),
        "challenges": _remove(Challenge.objects.filter(expires_at__lt=last_week)),
        "contests": _remove(contests.filter(races=None)),
        "apps' tokens": _remove(lapsed_tokens()),
        "notices": _remove(notices),
    }
    if any(removed.values()):
        logger.info("Cleaned up", extra={"fields": removed})
    return removed


def _remove(rows: QuerySet[Any]) -> int:
    keys, removed = list(rows.values_list("pk", flat=True)), 0
    for first in range(0, len(keys), _ROWS_PER_TRANSACTION):
        # A row may have come into use since it was listed. Its batch can wait for next time.
        with suppress(IntegrityError, ProtectedError), transaction.atomic():
            _, counts = rows.filter(pk__in=keys[first : first + _ROWS_PER_TRANSACTION]).delete()
            removed += counts.get(rows.model._meta.label, 0)
    return removed
