"""Sharing the interpreter between the event loop and the threads that run Django.

Python hands the GIL to any thread that waits for it, so with six busy threads the event loop gets
a seventh of the turns, and every move needs several. Short jobs, which are most, therefore
run one at a time, and between two of them the event loop has the interpreter to itself.
"""

import asyncio
import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar

from django.db import connection

from .vendor import is_sqlite

T = TypeVar("T")

# Whoever holds the turn for this long is waiting for something, such as a lock, and not running.
_PATIENCE_S = 0.1
# Of the event loop: one reads the moves that have come, one judges them, and one logs them.
_PASSES_BETWEEN_JOBS = 3

_turn = threading.Lock()
_taken_at = 0.0


class _Holder(threading.local):
    loop: asyncio.AbstractEventLoop | None = None  # set while this thread has the turn


_holder = _Holder()


def in_turn(work: Callable[[], T]) -> Callable[[], T]:
    """Make a few ms of work into a job for a thread, to be done while no other thread does one.

    Call it on the event loop. On PostgreSQL, which may be far away, a turn ends at each query.
    """
    loop = asyncio.get_running_loop()

    def job() -> T:
        _take_turn(loop)
        try:
            if is_sqlite():
                return work()
            with connection.execute_wrapper(_execute_out_of_turn):
                return work()
        finally:
            give_up_turn()

    return job


def give_up_turn() -> None:
    loop, _holder.loop = _holder.loop, None
    if loop:
        try:
            loop.call_soon_threadsafe(_release_after, loop, _PASSES_BETWEEN_JOBS)
        except RuntimeError:  # the loop has closed
            _turn.release()


def _execute_out_of_turn(execute: Callable[..., T], *query: Any) -> T:
    loop = _holder.loop
    give_up_turn()
    try:
        return execute(*query)
    finally:
        if loop:
            _take_turn(loop)


def _take_turn(loop: asyncio.AbstractEventLoop) -> None:
    global _taken_at
    if _turn.acquire(timeout=max(_taken_at + _PATIENCE_S - time.monotonic(), 0)):
        _taken_at, _holder.loop = time.monotonic(), loop


def _release_after(loop: asyncio.AbstractEventLoop, passes: int) -> None:
    if passes > 1:
        loop.call_soon(_release_after, loop, passes - 1)
    else:
        _turn.release()
