"""Runs long pure computations in a helper process, where they cannot hold up anyone's move."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cache
from typing import ParamSpec, TypeVar

from .errors import Unavailable

P = ParamSpec("P")
T = TypeVar("T")

_places_in_queue = threading.BoundedSemaphore(8)
_starting = threading.Lock()


def run(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Call an importable function there, and wait for it."""
    if not _places_in_queue.acquire(blocking=False):
        raise Unavailable("The server is busy with other large replays. Send it again.")
    try:
        with _starting:
            helper = _helper()
        return helper.submit(function, *args, **kwargs).result()
    except BrokenExecutor as error:
        _helper.cache_clear()
        raise Unavailable from error
    finally:
        _places_in_queue.release()


def stop() -> None:
    if _helper.cache_info().currsize:
        _helper().shutdown(cancel_futures=True)
        _helper.cache_clear()


@cache
def _helper() -> ProcessPoolExecutor:
    context = multiprocessing.get_context("spawn")
    return ProcessPoolExecutor(max_workers=1, mp_context=context, initializer=become_helper)


def become_helper() -> None:
    """Yield the processor to the server, and never outlive it, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(19)
    exit_with_parent()


def exit_with_parent() -> None:
    def watch(parent: multiprocessing.process.BaseProcess) -> None:
        parent.join()
        os._exit(0)

    if parent := multiprocessing.parent_process():
        threading.Thread(target=watch, args=[parent], daemon=True).start()
