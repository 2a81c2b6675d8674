"""Signals by which a feature takes part in cleaning up and in restoring a backup."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Q
from django.dispatch import Signal


class Ages(NamedTuple):
    """The cut-off times for a cleanup."""

    week_ago: datetime
    month_ago: datetime
    since: datetime  # earlier cleanups have already checked anything older

    @property
    def created_over_a_month_ago(self) -> Q:
        return Q(created_at__gt=self.since, created_at__lt=self.month_ago)


# Sent with `ages`. Each receiver returns a dict from a label to a queryset of rows to delete.
cleaning_up = Signal()

# Sent with `using`, the alias of a backup's database, after it is migrated and before it is loaded.
restoring_backup = Signal()
