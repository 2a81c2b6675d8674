"""Running ORM code from the event loop, and async code from a request's thread.

Each kind of work has its own small pool, so that a backlog of one kind delays no other. Context
variables are passed along, so an activated language or time zone still applies.
"""

import asyncio
import threading
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, ParamSpec, TypeVar

from asgiref.sync import async_to_sync, sync_to_async
from django.db import close_old_connections, connection

from . import interpreter
from .db import is_sqlite
from .db_errors import OUTAGE_ERRORS, report_outage
from .sqlite.write_lock import give_thread_priority

P = ParamSpec("P")
T = TypeVar("T")

_short_jobs = ThreadPoolExecutor(4, "db")
_moves = ThreadPoolExecutor(2, "moves", initializer=give_thread_priority)
_background = ThreadPoolExecutor(4, "background")
_exports = ThreadPoolExecutor(2, "export")
_busy_background_threads: set[int] = set()


async def in_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run a few milliseconds of ORM code off the event loop. An outage raises `Unavailable`."""

    def job() -> T:
        with interpreter.one_job_at_a_time():
            return function(*args, **kwargs)

    return await _run_in(_short_jobs, job)


async def in_move_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run ORM code that a player's move is waiting for, on a thread whose writes get priority."""
    return await _run_in(_moves, partial(function, *args, **kwargs))


async def in_background(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run ORM code that may take seconds, on separate threads so that it delays no move."""

    def job() -> T:
        _busy_background_threads.add(threading.get_ident())
        try:
            return function(*args, **kwargs)
        finally:
            _busy_background_threads.remove(threading.get_ident())

    return await _run_in(_background, job)


async def wait_for_background(seconds: float) -> None:
    """Wait for `in_background` jobs to end, since cancelling one does not stop its thread."""
    deadline = time.monotonic() + seconds
    while _busy_background_threads and time.monotonic() < deadline:  # noqa: ASYNC110
        await asyncio.sleep(0.01)


async def in_export_thread(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Run part of an export on separate threads, since anyone can start many exports."""
    return await _run_in(_exports, partial(function, *args, **kwargs))


def on_event_loop(
    function: Callable[P, Coroutine[Any, Any, T]], *args: P.args, **kwargs: P.kwargs
) -> T:
    """Call an async service from a request's thread, and wait for its result."""
    prepare_to_wait()
    return async_to_sync(function)(*args, **kwargs)


def prepare_to_wait() -> None:
    """Give up what other threads may need, before this thread blocks for a long time.

    That is the lock of `one_job_at_a_time` and, outside a transaction, the pooled connection.
    """
    interpreter.let_next_job_run()
    if not is_sqlite() and not connection.in_atomic_block:
        connection.close()  # this returns it to the pool


async def _run_in(pool: ThreadPoolExecutor, function: Callable[[], T]) -> T:
    def job() -> T:
        try:
            return function()
        finally:
            close_old_connections()  # this returns a pooled connection, and drops a broken one

    try:
        return await sync_to_async(job, thread_sensitive=False, executor=pool)()
    except OUTAGE_ERRORS as error:
        raise report_outage(error) from error
