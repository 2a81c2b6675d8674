"""The lock that a thread holds while it writes to SQLite.

SQLite has one writer at a time. Its own way of waiting is to sleep and try again, so under load an
unlucky thread can wait for seconds. Threads of one process queue for this lock instead.
"""

import threading
import time
from contextlib import ExitStack

from django.conf import settings
from django.db import OperationalError

_writer = threading.RLock()
# Other threads queue here first, so that a move waits for at most one of them.
_low_priority_queue = threading.RLock()


class _ThisThread(threading.local):
    serves_moves = False


_this_thread = _ThisThread()


def give_thread_priority() -> None:
    """Let this thread's writes go ahead of ordinary threads' writes from now on."""
    _this_thread.serves_moves = True


def acquire() -> ExitStack:
    """Wait for the write lock, and return a context manager that releases it."""
    deadline = time.monotonic() + settings.WAITS.database_lock
    with ExitStack() as held:
        for lock in [_writer] if _this_thread.serves_moves else [_low_priority_queue, _writer]:
            if not lock.acquire(timeout=max(deadline - time.monotonic(), 0)):
                raise OperationalError("database is locked")
            held.callback(lock.release)
        return held.pop_all()
