"""Handing work from the event loop to a thread, and its outcome back.

`run_in_executor` does that through two futures and several locks, which cost more than most of
our jobs do.
"""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")


class _Caller(threading.local):
    loop: asyncio.AbstractEventLoop | None = None


_caller = _Caller()


class Threads:
    """They start when first needed, and take jobs in the order given."""

    def __init__(self, name: str, count: int) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], asyncio.Future[Any]]] = SimpleQueue()
        self.count = count
        self._unstarted = [
            threading.Thread(target=self._serve, name=f"{name}_{number}", daemon=True)
            for number in range(count)
        ]

    def run(self, work: Callable[[], T]) -> asyncio.Future[T]:
        """Work that is cancelled before its turn is skipped."""
        while self._unstarted:
            self._unstarted.pop().start()
        outcome = asyncio.get_running_loop().create_future()
        self._jobs.put((work, outcome))
        return outcome

    async def wait_until_idle(self, patience_s: float) -> None:
        """For stopping: the process's exit waits for no job, and cancelling one does not end it."""
        all_idle = threading.Barrier(self.count, timeout=patience_s)

        def meet() -> None:
            with suppress(threading.BrokenBarrierError):
                all_idle.wait()

        await asyncio.wait([self.run(meet) for _ in range(self.count)], timeout=patience_s)

    def _serve(self) -> None:
        while True:
            _do(*self._jobs.get())


def calling_loop() -> asyncio.AbstractEventLoop | None:
    """The event loop that gave this thread its job. None on any thread but ours."""
    return _caller.loop


def _do(work: Callable[[], T], outcome: asyncio.Future[T]) -> None:
    if outcome.cancelled():
        return
    _caller.loop = outcome.get_loop()
    settle: Callable[[], None]
    try:
        settle = partial(outcome.set_result, work())
    except StopIteration as error:  # a future refuses that one, and would never end
        settle = partial(outcome.set_exception, RuntimeError(repr(error)))
    except BaseException as error:
        settle = partial(outcome.set_exception, error)
    with suppress(RuntimeError):  # the loop has closed
        outcome.get_loop().call_soon_threadsafe(_unless_cancelled, outcome, settle)


def _unless_cancelled(outcome: asyncio.Future[Any], settle: Callable[[], None]) -> None:
    if not outcome.cancelled():
        settle()
