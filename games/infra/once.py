"""A per-key lock that keeps concurrent requests from repeating the same costly work."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from .threads import prepare_to_wait

_locks: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
_finding_lock = threading.Lock()


@contextmanager
def one_at_a_time(key: str) -> Iterator[bool]:
    """Let one of this worker's threads at a time into the block, and yield whether it waited.

    A thread that waited should first check whether the previous one has done the work.
    """
    with _finding_lock:
        lock = _locks.setdefault(key, threading.Semaphore())
    if has_waited := not lock.acquire(blocking=False):
        prepare_to_wait()
        lock.acquire()
    try:
        yield has_waited
    finally:
        lock.release()
