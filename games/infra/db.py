"""How services reach the database: write transactions, and calls from the event loop."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import closing, contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any, ParamSpec, TypeVar
from weakref import WeakSet
from zlib import crc32

from asgiref.sync import async_to_sync
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import (
    DEFAULT_DB_ALIAS,
    InterfaceError,
    InternalError,
    OperationalError,
    close_old_connections,
    connection,
    connections,
    transaction,
)
from django.db.backends.base.base import BaseDatabaseWrapper

from games.errors import Unavailable

from .interpreter import give_up_turn, in_turn
from .threads import Threads, calling_loop
from .vendor import is_sqlite

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

# The database is away, full or read-only: worth trying again, unlike a broken constraint.
OUTAGES = (OperationalError, InterfaceError, InternalError)

_configured: WeakSet[Any] = WeakSet()
_sqlite_writer, _other_writers = threading.RLock(), threading.RLock()
_noting_outage = threading.Lock()
_threads = Threads("db", 4)
_serves_moves = ContextVar("serves_moves", default=False)
_move_threads = Threads("moves", 2)
_background_threads = Threads("background", 4)
_export_threads = Threads("export", 2)


@contextmanager
def turn_to_write(*, for_moves: bool = False) -> Iterator[None]:
    """Queue for SQLite's one writer. Its own busy handler polls, and starves under load.

    Other writers first queue among themselves, so that moves wait for one of them at most.
    """
    goes_first = for_moves or _serves_moves.get()
    locks = [_sqlite_writer] if goes_first else [_other_writers, _sqlite_writer]
    deadline, held = time.monotonic() + settings.WAITS.database_lock, []
    try:
        for lock in locks if is_sqlite() else ():
            if not lock.acquire(timeout=max(deadline - time.monotonic(), 0)):
                raise OperationalError("database is locked")
            held.append(lock)
        yield
    finally:
        while held:
            held.pop().release()


@contextmanager
def writing() -> Iterator[None]:
    with turn_to_write(), transaction.atomic():
        yield


@contextmanager
def exclusively(name: str) -> Iterator[None]:
    """A write transaction that waits for any other of this name, on whichever worker."""
    with writing():  # on SQLite that is enough: it has one writer
        if not is_sqlite():
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [crc32(name.encode())])
        yield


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


def outage(error: BaseException) -> Unavailable:
    """Note that the database failed, and give the refusal that says so."""
    if _noting_outage.acquire(blocking=False):
        threading.Thread(target=_note_outage, args=[str(error)], daemon=True).start()
    return Unavailable()


def _note_outage(cause: str) -> None:
    try:
        logger.warning("The database is unavailable: %s", cause)
        # Pooled connections may be dead, or stuck read-only on what was the primary.
        if pool := getattr(connection, "pool", None):
            pool.drain()
        time.sleep(1)  # one such note a second is enough
    finally:
        _noting_outage.release()


async def in_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run ORM code off the event loop. An outage becomes `Unavailable`."""
    return await _run_on(_threads, in_turn(partial(function, *args, **kwargs)))


async def in_move_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run ORM code that a move waits for, ahead of everything else."""

    def work() -> T:
        token = _serves_moves.set(True)
        try:
            return function(*args, **kwargs)
        finally:
            _serves_moves.reset(token)

    return await _run_on(_move_threads, work)


async def in_background(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run ORM code that takes seconds, on threads that no move waits for."""
    return await _run_on(_background_threads, partial(function, *args, **kwargs))


async def let_background_work_end() -> None:
    """A job that was cut short gives its lease back, so that the next worker need not wait."""
    await _background_threads.wait_until_idle(2)


async def in_export_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run an export, which anyone can ask for, on threads that nothing else waits for."""
    return await _run_on(_export_threads, partial(function, *args, **kwargs))


async def _run_on(threads: Threads, work: Callable[[], T]) -> T:
    def job() -> T:
        try:
            return work()
        finally:
            close_old_connections()  # which returns a pooled one, and drops a broken one

    try:
        return await threads.run(job)
    except OUTAGES as error:
        raise outage(error) from error


def prepare_to_wait() -> None:
    """Let others have this thread's turn, and its place in the pool of connections."""
    give_up_turn()
    if not is_sqlite() and not connection.in_atomic_block:
        connection.close()


def on_event_loop(
    function: Callable[P, Coroutine[Any, Any, T]], *args: P.args, **kwargs: P.kwargs
) -> T:
    """Call an async service from a request's thread."""
    prepare_to_wait()
    if loop := calling_loop():
        return asyncio.run_coroutine_threadsafe(function(*args, **kwargs), loop).result()
    return async_to_sync(function)(*args, **kwargs)  # as under Django's test client
