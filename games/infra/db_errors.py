"""Recognising and reporting a database outage."""

import logging
import threading
import time

from django.db import InterfaceError, InternalError, OperationalError, connection

from games.errors import Unavailable

logger = logging.getLogger(__name__)

# These mean that the database is down, full or read-only, so a retry may succeed.
OUTAGE_ERRORS = (OperationalError, InterfaceError, InternalError)

_reporting = threading.Lock()


def report_outage(error: BaseException) -> Unavailable:
    """Log that the database has failed, and return an `Unavailable` for the caller to raise."""
    if _reporting.acquire(blocking=False):
        threading.Thread(target=_log_and_reset_pool, args=[str(error)], daemon=True).start()
    return Unavailable()


def _log_and_reset_pool(cause: str) -> None:
    try:
        logger.warning("The database is unavailable: %s", cause)
        # Pooled connections may be dead, or stuck read-only on what was the primary.
        if pool := getattr(connection, "pool", None):
            pool.drain()
        time.sleep(1)  # one report a second is enough
    finally:
        _reporting.release()
