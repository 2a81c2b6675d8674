"""Running short jobs one at a time, so that the event loop gets its share of the GIL.

Python hands the GIL to any thread that waits for it. With six busy threads the event loop gets
a seventh of the time, and every move waits. So short jobs, such as most views, run one after
another, and between two of them the event loop has the interpreter to itself.
"""

import asyncio
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, TypeVar

from django.db import connection

from .db import is_sqlite

T = TypeVar("T")

# A job that has run this long is probably blocked, so other jobs stop waiting for it.
_MAX_WAIT_S = 0.1
# One pass of the loop reads incoming moves, the next judges them, and the third stores them.
_LOOP_PASSES_BETWEEN_JOBS = 3

event_loop: asyncio.AbstractEventLoop | None = None  # set while this process serves

_job_lock = threading.Lock()
_locked_at = 0.0


class _ThisThread(threading.local):
    holds_lock = False


_this_thread = _ThisThread()


@contextmanager
def one_job_at_a_time() -> Iterator[None]:
    """Run the block under a lock that lets only one thread at a time do short work, like a view.

    On PostgreSQL, which may be remote, the lock is released while the block waits for a query.
    """
    _acquire()
    try:
        with nullcontext() if is_sqlite() else connection.execute_wrapper(_query_without_lock):
            yield
    finally:
        let_next_job_run()


def let_next_job_run() -> None:
    """Release the lock of `one_job_at_a_time`, if this thread holds it.

    The release is delayed so that the event loop runs before the next thread does.
    """
    if not _this_thread.holds_lock:
        return
    _this_thread.holds_lock = False
    if loop := event_loop:
        loop.call_soon_threadsafe(_release_after, loop, _LOOP_PASSES_BETWEEN_JOBS)
    else:
        _job_lock.release()


def _query_without_lock(execute: Callable[..., T], *query: Any) -> T:
    held_lock = _this_thread.holds_lock
    let_next_job_run()
    try:
        return execute(*query)
    finally:
        if held_lock:
            _acquire()


def _acquire() -> None:
    global _locked_at
    if _job_lock.acquire(timeout=max(_locked_at + _MAX_WAIT_S - time.monotonic(), 0)):
        _locked_at, _this_thread.holds_lock = time.monotonic(), True


def _release_after(loop: asyncio.AbstractEventLoop, passes: int) -> None:
    if passes > 1:
        loop.call_soon(_release_after, loop, passes - 1)
    else:
        _job_lock.release()
