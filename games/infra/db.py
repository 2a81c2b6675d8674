"""Setting up and tending database connections, on SQLite and on PostgreSQL."""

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
    """Set what PgBouncer refuses as parameters of connecting to PostgreSQL."""
    if connection.vendor == "postgresql" and connection.connection not in _configured:
        connection.connection.execute(f"SET lock_timeout = '{settings.WAITS.database_lock}s'")
        # The planner overrates subqueries, and then compiles for longer than the query runs.
        connection.connection.execute("SET jit = off")
        _configured.add(connection.connection)


@contextmanager
def separate_connection() -> Iterator[BaseDatabaseWrapper]:
    """A database connection that no thread shares, and that is closed afterwards."""
    with closing(connections.create_connection(DEFAULT_DB_ALIAS)) as separate:
        yield separate


def require_utf8() -> None:
    """Refuse a database in another encoding, where some names would keep races from finishing."""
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
    """Fold the write-ahead log in, so that a copy of the SQLite file alone holds everything."""
    if is_sqlite():
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
