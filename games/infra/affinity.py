"""Keeping a busy worker's threads on one core, on Linux.

They share the GIL, so a second core lets little more run at once. It does make each handing over
of the GIL wake another core, whose cache is cold, and that happens thousands of times a second.
"""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil

_LOOK_EVERY_S = 0.5
# Shares of one core: a worker is busy from the first, and others crowd it from the second.
_BUSY, _CROWDED = 0.25, 0.25
_LOOKS_AFTER_CROWDING = 6

_lock = threading.Lock()
_allowed: set[int] = set()  # the cores that the process was given, once it is being kept to one
_excused: set[int] = set()  # threads' native ids


class Placement:
    """Stays where Linux has put the worker, and lets go when that core has other work too."""

    def __init__(self) -> None:
        self.core: int | None = None
        self._looks_to_skip = 0

    def update(self, own_share: float, last_core: int, core_share: float) -> None:
        """`core_share` is how busy `last_core` has been, with our own work and anyone's."""
        if self._looks_to_skip:
            self._looks_to_skip -= 1
        elif own_share < _BUSY:
            self.core = None
        elif self.core is None:
            self.core = last_core
        elif core_share - own_share > _CROWDED:
            self.core, self._looks_to_skip = None, _LOOKS_AFTER_CROWDING


def keep_to_one_core() -> None:
    if hasattr(os, "sched_setaffinity") and len(cores := os.sched_getaffinity(0)) > 1:
        _allowed.update(cores)
        threading.Thread(target=_place_forever, name="affinity", daemon=True).start()


@contextmanager
def on_any_core() -> Iterator[None]:
    """For long work that needs no GIL, and for starting a process, which inherits the cores."""
    thread_id = threading.get_native_id()
    with _lock:
        _excused.add(thread_id)
        if _allowed:
            _set_cores(thread_id, _allowed)
    try:
        yield
    finally:
        _excused.discard(thread_id)


def _place_forever() -> None:
    placement, process = Placement(), psutil.Process()
    while True:
        own_share, core_shares = _watch_processors()
        last_core, was_placed = process.cpu_num(), placement.core is not None
        # Some containers show only part of the machine. A core that is not shown counts as full.
        placement.update(own_share, last_core, core_shares.get(last_core, 1))
        if placement.core is not None:
            _move_threads({placement.core})
        elif was_placed:
            _move_threads(_allowed)


def _watch_processors() -> tuple[float, dict[int, float]]:
    """Our own share of a core and each core's use, less that of niced work, which gives way."""

    def read() -> tuple[float, float, list[float]]:
        cores = [times.user + times.system for times in psutil.cpu_times(percpu=True)]
        return time.monotonic(), time.process_time(), cores

    began, own_before, cores_before = read()
    time.sleep(_LOOK_EVERY_S)
    ended, own_after, cores_after = read()
    used = [after - before for before, after in zip(cores_before, cores_after, strict=False)]
    elapsed = ended - began
    return (own_after - own_before) / elapsed, dict(enumerate(each / elapsed for each in used))


def _move_threads(cores: set[int]) -> None:
    with _lock:
        for thread in threading.enumerate():
            if thread.native_id and thread.native_id not in _excused:
                _set_cores(thread.native_id, cores)


def _set_cores(thread_id: int, cores: set[int]) -> None:
    with suppress(OSError):  # the thread has ended, or a sandbox refuses
        os.sched_setaffinity(thread_id, cores)
