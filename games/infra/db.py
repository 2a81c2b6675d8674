"""Helpers to configure and check database connections, on SQLite and PostgreSQL."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any
from weakref import WeakSet

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper

_configured: WeakSet[Any] = WeakSet()


def is_sqlite() -> bool:
    return connection.vendor == "sqlite"


def configure_connection(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    """Set a lock timeout and turn off JIT on a new PostgreSQL connection.

    This uses SET, because PgBouncer refuses these settings as connection options.
    """
    if connection.vendor == "postgresql" and connection.connection not in _configured:
        connection.connection.execute(f"SET lock_timeout = '{settings.WAITS.database_lock}s'")
        # The planner overestimates subqueries, and JIT then takes longer than the query itself.
        connection.connection.execute("SET jit = off")
        _configured.add(connection.connection)


@contextmanager
def separate_connection() -> Iterator[BaseDatabaseWrapper]:
    """Yield a new database connection that no other code shares, and close it afterwards."""
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as separate:
        yield separate


def require_utf8() -> None:
    """Refuse a database that is not UTF-8, where some names would stop races from finishing."""
    if not is_sqlite():
        connection.ensure_connection()
        encoding = connection.connection.info.parameter_status("server_encoding")
        if encoding != "UTF8":
            raise ImproperlyConfigured(
                f"The database's encoding is {encoding}, which cannot hold every name. Make one "
                "with `createdb --encoding UTF8 --locale C --template template0 NAME`. To bring "
                "data along, run `duchess manage backup` here and `duchess manage restore` there."
            )


def checkpoint_sqlite() -> None:
    """Checkpoint the write-ahead log, so that the main SQLite file holds all the data."""
    if is_sqlite():
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
