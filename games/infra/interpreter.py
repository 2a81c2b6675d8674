"""Sharing the interpreter between the event loop and the threads that run Django.

Python hands the GIL to any thread that waits for it, so with six busy threads the event loop gets
a seventh of the turns, and every move needs several. Short jobs, which are most, therefore
run one at a time.
"""

import threading
import time
from collections.abc import Callable
from typing import TypeVar

from .vendor import is_sqlite

T = TypeVar("T")

# Whoever holds the turn for this long is waiting for something, such as a lock, and not running.
_PATIENCE_S = 0.1

_turn = threading.Lock()
_taken_at = 0.0


def in_turn(work: Callable[[], T]) -> T:
    """Do a few ms of work while no other thread does. On PostgreSQL they mostly wait anyway."""
    has_turn = is_sqlite() and _take_turn()
    try:
        return work()
    finally:
        if has_turn:
            _turn.release()


def _take_turn() -> bool:
    global _taken_at
    if has_turn := _turn.acquire(timeout=max(_taken_at + _PATIENCE_S - time.monotonic(), 0)):
        _taken_at = time.monotonic()
    return has_turn
