"""The scheduler for the background jobs that run in each worker.

A feature registers its own in a module named `tasks`:

    scheduler.every(10, expire_challenges)

Every worker runs every job, so a job must be safe to run twice at once.
"""

import asyncio
import inspect
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, nullcontext, suppress
from contextvars import ContextVar
from functools import partial
from typing import Any

from games.errors import Unavailable

from . import offload
from .bus import get_bus
from .discovery import discover
from .threads import in_background, in_thread, wait_for_background

logger = logging.getLogger(__name__)

AsyncJob = Callable[[], Awaitable[Any]]

_RETRY_S, _RETRY_AFTER_BUG_S = 1, 60
# An interrupted job needs a moment to release its lease, so that the next worker need not wait.
_SHUTDOWN_WAIT_S = 2

# The name of the job that is running in this context, if any.
current_job: ContextVar[str | None] = ContextVar("current_job", default=None)

_loops: list[tuple[str, AsyncJob]] = []
_startup_hooks: list[AsyncJob] = []
_shutdown_hooks: list[AsyncJob] = []


def every(
    seconds: float,
    job: Callable[[], Any],
    *,
    wake_on: str | None = None,
    is_slow: bool = False,
    wait_first: bool = False,
) -> None:
    """Register a job to run repeatedly, with a pause of `seconds` after each run.

    It runs again at once if it returns True, and as soon as the bus has a message on the topic
    `wake_on`. A run that fails is retried within a minute. A plain function runs in a thread: set
    `is_slow` if it may take seconds.
    """
    run = job
    if not inspect.iscoroutinefunction(job):
        run = partial(in_background if is_slow else in_thread, job)
    name = getattr(job, "__qualname__", repr(job))
    _loops.append((name, partial(_repeat, run, seconds, wake_on, wait_first)))


def keep_running(loop: AsyncJob) -> None:
    """Register a coroutine function that has its own loop. It is started again if it ends."""
    _loops.append((loop.__qualname__, loop))


def on_startup(hook: AsyncJob) -> None:
    """Register a coroutine function to finish before the first request."""
    _startup_hooks.append(hook)


def on_shutdown(hook: AsyncJob) -> None:
    """Register a coroutine function to run once the jobs have stopped."""
    _shutdown_hooks.append(hook)


@asynccontextmanager
async def running() -> AsyncIterator[None]:
    """Run every feature's jobs for the length of the block."""
    discover("tasks")
    await _call_each(_startup_hooks)
    tasks = [asyncio.create_task(_restart_on_failure(*loop)) for loop in _loops]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        offload.stop()  # this unblocks any job that is waiting for a helper process
        await asyncio.wait(tasks)
        await wait_for_background(_SHUTDOWN_WAIT_S)
        await _call_each(_shutdown_hooks)


async def _call_each(hooks: list[AsyncJob]) -> None:
    for hook in hooks:
        with suppress(Unavailable):
            await hook()


async def _repeat(run: AsyncJob, seconds: float, topic: str | None, wait_first: bool) -> None:
    woken = asyncio.Event()
    with get_bus().subscription(topic, lambda message: woken.set()) if topic else nullcontext():
        await asyncio.sleep(seconds if wait_first else 0)
        while True:
            woken.clear()
            pause_s = seconds
            try:
                while await run() is True:
                    pass
            except Unavailable:
                pause_s = min(seconds, _RETRY_S)
            except Exception:
                logger.exception("%s failed, and will run again", current_job.get())
                pause_s = min(seconds, _RETRY_AFTER_BUG_S)
            with suppress(TimeoutError):
                async with asyncio.timeout(pause_s):
                    await woken.wait()


async def _restart_on_failure(name: str, loop: AsyncJob) -> None:
    current_job.set(name)
    while True:
        try:
            await loop()
        except Exception:
            logger.exception("%s failed, and will start again", name)
        await asyncio.sleep(_RETRY_S)
