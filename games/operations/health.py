"""Whether this server can accept moves."""

import time

from games import clock
from games.infra.db_errors import OUTAGE_ERRORS, report_outage
from games.models import Site

_REUSE_S = 0.25  # so that polling cannot add to the load on the disk

_latest = (-_REUSE_S, False)


def can_write() -> bool:
    """Whether the database can be written. A full or read-only one still answers reads."""
    global _latest
    checked_at, healthy = _latest
    if time.monotonic() - checked_at >= _REUSE_S:
        try:
            Site.objects.update_or_create(pk=1, defaults={"checked_at": clock.now()})
            healthy = True
        except OUTAGE_ERRORS as error:
            report_outage(error)
            healthy = False
        _latest = (time.monotonic(), healthy)
    return healthy
