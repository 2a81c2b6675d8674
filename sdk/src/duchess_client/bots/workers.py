"""Playing a bot's games in other processes, each of which is replaced if it hangs or dies."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any

from ..engine.game import MAX_MOVES
from ..engine.moves import MOVES
from ..errors import DuchessError
from .files import load_bot
from .offline import Outcome, play_game

_CONTEXT = multiprocessing.get_context("spawn")  # the one that every system has
_MOVES = sorted(MOVES)
_INDEX = {move: index for index, move in enumerate(_MOVES)}
_LOADING_S = 60
_CHECK_EVERY_S = 0.1


def play_deals(
    path: Path, variant: str, numbers: Iterable[int], jobs: int, move_s: float
) -> Iterator[Outcome]:
    """Yield the outcome of each of these deals, in the order in which they end."""
    os.environ.setdefault("PYTHONHASHSEED", "0")  # so that sets keep their order from run to run
    left = deque(numbers)
    workers = [_Worker(path, variant) for _ in range(min(jobs, len(left)))]
    try:
        while workers:
            wait([each.pipe for each in workers], _CHECK_EVERY_S)
            for worker in workers.copy():
                if outcome := worker.poll(move_s):
                    yield outcome
                if worker.is_idle and left and not worker.pipe.closed:
                    worker.begin(left.popleft())
                elif worker.is_idle:
                    worker.end()
                    workers.remove(worker)
                    workers += [_Worker(path, variant)] if left else []
    finally:
        for worker in workers:
            worker.end()


class _Worker:
    def __init__(self, path: Path, variant: str) -> None:
        # The moves are in shared memory, so that they outlive the process. The first is the count.
        self._moves = _CONTEXT.RawArray("h", MAX_MOVES + 1)
        self.pipe, theirs = _CONTEXT.Pipe()
        self._process = _CONTEXT.Process(target=_work, args=(path, variant, theirs, self._moves))
        self._process.start()
        theirs.close()
        self._path, self._number, self.is_idle = path, 0, False  # deal 0 means that it is loading
        self._progress = (0, time.monotonic())

    def begin(self, number: int) -> None:
        self._number, self.is_idle, self._moves[0] = number, False, 0
        self._progress = (0, time.monotonic())
        self.pipe.send(number)

    def poll(self, move_s: float) -> Outcome | None:
        """Return its game's outcome if that is now known. Raise if the file cannot be loaded."""
        try:
            if not self.pipe.poll():
                return self._give_up_if_stuck(move_s if self._number else _LOADING_S)
            answer: Outcome | DuchessError | None = self.pipe.recv()
        except (EOFError, OSError):
            self._process.join(1)
            return self._give_up(f"Its process ended with the code {self._process.exitcode}.")
        if isinstance(answer, DuchessError):
            raise answer
        self.is_idle = True
        return answer

    def end(self) -> None:
        if not self.pipe.closed:
            _kill_group(self._process.pid)
        self._process.kill()
        self._process.join()
        self.pipe.close()

    def _give_up_if_stuck(self, limit_s: float) -> Outcome | None:
        if self._moves[0] != self._progress[0]:
            self._progress = (self._moves[0], time.monotonic())
        if time.monotonic() - self._progress[1] <= limit_s:
            return None
        return self._give_up(f"It timed out, with no answer in {limit_s:g} s.")

    def _give_up(self, fault: str) -> Outcome:
        self.end()
        if not self._number:
            raise DuchessError(f"{self._path} could not be loaded. {fault}")
        self.is_idle = True
        played = [_MOVES[index] for index in self._moves[1 : self._moves[0] + 1]]
        return Outcome(self._number, played, fault=fault)


def _work(path: Path, variant: str, pipe: Connection, moves: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Ctrl-C, the parent ends its workers.
    if sys.platform != "win32":
        os.setsid()
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    os.dup2(2, 1)  # What a bot prints must not get into the report.

    def note(move: str) -> None:
        moves[moves[0] + 1] = _INDEX[move]
        moves[0] += 1

    try:
        strategy = load_bot(path).choose
    except DuchessError as error:
        return pipe.send(error)
    pipe.send(None)
    while True:
        outcome = play_game(strategy, variant, pipe.recv(), note)
        print(end="", flush=True)  # The process is killed at the end, with no flush.
        pipe.send(outcome)


def _end_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        _kill_group(os.getpid())
        os._exit(1)


def _kill_group(worker_pid: int | None) -> None:
    """Kill a worker along with any process that its bot has started."""
    if worker_pid and sys.platform != "win32":
        with suppress(OSError):
            os.killpg(worker_pid, signal.SIGKILL)
