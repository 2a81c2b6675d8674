"""Named locks that all workers share, through the database."""

from collections.abc import Iterator
from contextlib import contextmanager
from zlib import crc32

from django.db import connection, transaction

from .db import is_sqlite


@contextmanager
def named_lock(name: str) -> Iterator[None]:
    """Open a transaction that waits for any other transaction with the same lock name."""
    with transaction.atomic():  # on SQLite that is enough, since it has one writer
        take_named_lock(name)
        yield


def take_named_lock(name: str) -> None:
    """Take the lock within the current transaction, and hold it until that ends."""
    if not is_sqlite():
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [crc32(name.encode())])
