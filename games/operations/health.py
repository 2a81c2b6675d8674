"""The health check, which tests whether this server can store moves."""

import time

from games import clock
from games.infra.db_errors import OUTAGE_ERRORS, report_outage
from games.models import Site

_REUSE_S = 0.25  # The result is cached this long, so that polling cannot load the disk.

_latest = (-_REUSE_S, False)


def can_write() -> bool:
    """Return whether a test write succeeds. A read would miss a full or read-only database."""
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
