"""Helper processes that run long computations without delaying moves."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, CancelledError, ProcessPoolExecutor
from contextlib import suppress
from importlib import import_module
from typing import Any, TypeVar

import django
from django.conf import settings
from django.utils.module_loading import import_string
from django.utils.translation import gettext, gettext_lazy

from games.errors import Translatable, Unavailable

from .threads import prepare_to_wait

T = TypeVar("T")

_QUEUE_LENGTH = 8
_IDLE_CHECK_S = 1


class Busy(Unavailable):
    """An error for a job that was not run, or was interrupted, through no fault of its own."""


class Helper:
    """A helper process that starts when it is needed, and restarts if it dies.

    It takes about 200 MB with the solver loaded, so it is stopped when it has been idle a while.
    """

    def __init__(self, busy_error: Translatable, *, can_wait: bool = False) -> None:
        self._busy_error, self._can_wait = busy_error, can_wait
        self._counting = threading.Lock()  # guards `_jobs` and `_keep_until`
        self._lock = threading.Lock()  # guards the process
        self._pool: ProcessPoolExecutor | None = None
        self._pid: int | None = None
        self._is_shutting_down = False
        self._jobs, self._keep_until = 0, 0.0

    def run(self, function: Callable[..., T], *args: Any, keep_s: float = 0) -> T:
        """Call an importable function in the helper process, and return its result.

        The process is kept for at least `keep_s` afterwards, for the jobs that may follow.
        """
        with self._counting:
            if self._jobs >= _QUEUE_LENGTH:
                raise Busy(self._busy_error)
            self._jobs += 1
        try:
            prepare_to_wait()
            return self._started().submit(function, *args).result()
        except (BrokenExecutor, CancelledError) as error:
            if self._is_shutting_down:
                raise Busy(gettext("The server is stopping.")) from error
            self.stop()
            raise Unavailable from error
        finally:
            with self._counting:
                self._jobs -= 1
                kept_until = time.monotonic() + max(keep_s, settings.WAITS.idle_helper)
                self._keep_until = max(self._keep_until, kept_until)

    def shut_down(self) -> None:
        """Stop the process for a server shutdown, so that interrupted jobs raise `Busy`."""
        self._is_shutting_down = True
        self.stop()

    def stop(self) -> None:
        with self._lock:
            pool, self._pool = self._pool, None
            for child in multiprocessing.active_children():
                if child.pid == self._pid:
                    child.kill()
        if pool:
            pool.shutdown(cancel_futures=True)

    def _started(self) -> ProcessPoolExecutor:
        with self._lock:
            if self._pool is None:
                self._is_shutting_down = False
                waits_for_idle = self._can_wait and settings.ANALYSE_WHEN_IDLE
                context = multiprocessing.get_context("spawn")
                self._pool = ProcessPoolExecutor(1, context, _become_helper, (waits_for_idle,))
                self._pid = self._pool.submit(os.getpid).result()
                # A thread and not a scheduled job, since a task worker has no scheduler.
                threading.Thread(
                    target=self._stop_when_idle, args=[self._pool], daemon=True
                ).start()
            return self._pool

    def _stop_when_idle(self, pool: ProcessPoolExecutor) -> None:
        while self._pool is pool:
            time.sleep(_IDLE_CHECK_S)
            with self._counting:
                if not self._jobs and time.monotonic() >= self._keep_until:
                    self.stop()


replays = Helper(
    gettext_lazy("The server is busy with other large replays. Try again in a moment.")
)
_solver = Helper(gettext_lazy("The server is busy with other searches. Try again in a moment."))
# A bot's move or a puzzle's answer is due in a second, and a search may take longer.
_bots = Helper(gettext_lazy("The server is busy with other bots. Try again in a moment."))
_analyses = Helper(
    gettext_lazy("The server is busy with other analyses. Try again in a moment."), can_wait=True
)
_chores = Helper(gettext_lazy("The server is busy with other work. Try again in a moment."))
_HELPERS = {
    **dict.fromkeys(["bot_moves", "judge_puzzle"], _bots),
    **dict.fromkeys(["review_game", "analyse_deal", "analyse_game"], _analyses),
    **dict.fromkeys(["review_sealed_game", "screen_game", "study_game"], _analyses),
}
# A player is waiting for these, and will soon ask again. A new process would cost them seconds.
_INTERACTIVE = {"bot_moves", "hint", "judge_puzzle"}


def ask_solver(job: str, *args: Any) -> Any:
    """Run the named function of `games.solver.jobs` in a helper process, and return its result.

    It is passed by name so that the server never imports the solver.
    """
    keep_s = settings.WAITS.idle_helper_after_player if job in _INTERACTIVE else 0
    return _HELPERS.get(job, _solver).run(_solver_job, job, *args, keep_s=keep_s)


def run_with_database(path: str) -> None:
    """Call the function at this dotted path in a process of its own, which ends afterwards."""
    try:
        _chores.run(_database_job, path)
    finally:
        _chores.stop()


def stop() -> None:
    for helper in (replays, _solver, _bots, _analyses, _chores):
        helper.shut_down()


def exit_with_parent() -> None:
    def watch(parent: multiprocessing.process.BaseProcess) -> None:
        parent.join()
        os._exit(0)

    if parent := multiprocessing.parent_process():
        threading.Thread(target=watch, args=[parent], daemon=True).start()


def _solver_job(job: str, *args: Any) -> Any:
    return getattr(import_module("games.solver.jobs"), job)(*args)


def _database_job(path: str) -> None:
    django.setup()
    import_string(path)()


def _become_helper(waits_for_idle: bool) -> None:
    """Lower a new helper process's priority, and make it exit when the server does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    # Linux preempts a SCHED_IDLE process at once for a move's thread. Niceness alone does not.
    if waits_for_idle and hasattr(os, "SCHED_IDLE"):
        with suppress(OSError):  # some sandboxes refuse
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    exit_with_parent()
