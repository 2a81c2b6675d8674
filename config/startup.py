"""Preparation before the first request: migrations, keys, and a stock of winnable deals."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, connection
from filelock import FileLock

from games.errors import Unavailable
from games.infra.db import require_utf8, separate_connection

logger = logging.getLogger(__name__)

_ADVISORY_LOCK = int.from_bytes(b"duchess")
_TRY_LOCK = "SELECT pg_try_advisory_xact_lock(%s)"


class CannotStart(Exception):
    pass


def prepare() -> None:
    try:
        django.setup()
        from games.deals import pool
        from games.invitations.startup import record_sign_up
        from games.operations import progress, session_secret
        from games.replays import keys

        require_utf8()
        with _one_server_at_a_time():
            progress.migrate_with_progress(
                "Upgrading the database, which may take minutes if large"
            )
            keys.get_or_create_signing_key()
            pool.stock_for_start()
            if not session_secret.record_session_secret():
                logger.warning(
                    "This server's session secret is not the one last used on this database. "
                    "Give all servers one DUCHESS_SECRET_KEY, or they will sign browsers out."
                )
            record_sign_up()
    except Unavailable:
        raise CannotStart(
            "The solver's process failed. DUCHESS_POOL_SIZE=0 starts without it."
        ) from None
    except ImproperlyConfigured as error:
        raise CannotStart(str(error)) from None
    except OSError as error:
        raise CannotStart(f"Cannot use the data directory (DUCHESS_DATA_DIR): {error}") from None
    except DatabaseError as error:
        raise CannotStart(f"Cannot use the database: {error}") from None
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]


@contextmanager
def _one_server_at_a_time() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "startup.lock"):
            yield
        return
    # The lock belongs to a transaction, which a pooler keeps on one connection until it ends.
    with separate_connection() as holder, holder.cursor() as cursor:
        holder.set_autocommit(False)
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        try:
            # Poll for the lock, since another server's migration may outlast the lock timeout.
            while not cursor.execute(_TRY_LOCK, [_ADVISORY_LOCK]).fetchone()[0]:
                time.sleep(0.1)
            yield
        finally:
            holder.rollback()
