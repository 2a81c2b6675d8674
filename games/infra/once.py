"""Costly work that many ask for at the same moment."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from .threads import prepare_to_wait

_locks: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
_finding_lock = threading.Lock()


@contextmanager
def one_at_a_time(key: str) -> Iterator[None]:
    """Within this worker. Whoever waited should first look for what the last one made."""
    with _finding_lock:
        lock = _locks.setdefault(key, threading.Semaphore())
    if not lock.acquire(blocking=False):
        prepare_to_wait()
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
