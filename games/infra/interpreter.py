"""Sharing the interpreter between the event loop and the threads that run Django.

Python hands the GIL to any thread that waits for it, so with six busy threads the event loop gets
a seventh of the turns, and every move needs several. Django's threads therefore run one at a time.
"""

import threading
from collections.abc import Callable
from typing import TypeVar

from django.db import connection

T = TypeVar("T")

# Whoever holds the turn for this long is waiting for something, such as a lock, and not running.
_PATIENCE_S = 0.1

_turn = threading.Lock()


def in_turn(work: Callable[[], T]) -> T:
    """Do a few ms of work while no other thread does. On PostgreSQL they mostly wait anyway."""
    has_turn = connection.vendor == "sqlite" and _turn.acquire(timeout=_PATIENCE_S)
    try:
        return work()
    finally:
        if has_turn:
            _turn.release()
