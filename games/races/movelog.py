"""The move log's writer. Moves that arrive during one commit are batched into the next."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import chain
from typing import Any, NamedTuple, TypeVar

import orjson
from django.db import connection, transaction

from games.infra.db_errors import OUTAGE_ERRORS, report_outage
from games.infra.sqlite.write_lock import give_thread_priority
from games.models import Move

from .seats import Seat

T = TypeVar("T")


class Entry(NamedTuple):
    game_id: int
    seq: int
    move: str
    ms: int
    score: int
    best: int
    best_ms: int
    cards_out: int
    reserve_left: int
    pass_number: int
    race_id: str
    received: int  # on the race clock


def entry_for(move: str, after: Seat, received: int) -> Entry:
    state = after.state
    return Entry(
        after.game_id, state.seq, move, state.ms, state.score, state.best, state.best_ms,
        *after.progress, after.race_id, received,
    )  # fmt: skip


# One statement stores a whole batch. It skips a move whose seq is taken or whose race is past its
# deadline, so a stale cache can never store a wrong move.
_APPEND = """
    INSERT INTO games_move
        (game_id, seq, move, ms, score, best, best_ms, cards_out, reserve_left, pass_number)
    SELECT {0}, {1}, {2}, {3}, {4}, {5}, {6}, {7}, {8}, {9} FROM {entries}
    WHERE {11} < (SELECT due FROM games_race WHERE games_race.id = {10})
    ON CONFLICT (game_id, seq) DO NOTHING
"""
# psycopg adapts each parameter in Python, so PostgreSQL gets the batch as one JSON parameter.
_APPEND_JSON = _APPEND.format(
    *(
        f"(value->>{index})::{'bigint' if kind is int else 'text'}"
        for index, kind in enumerate(Entry.__annotations__.values())
    ),
    entries="jsonb_array_elements(%s::jsonb)",
)
MAX_BATCH_SIZE = 83  # older versions of SQLite allow only 999 parameters
# A commit costs more than the moves in it. So when moves arrive during one, which shows that the
# site is busy, the next waits this long for more.
_GATHER_S = 0.003


@cache
def _append_rows(count: int) -> str:
    columns = [f"column{number}" for number in range(1, len(Entry._fields) + 1)]
    row = f"({', '.join(['%s'] * len(columns))})"
    return _APPEND.format(*columns, entries=f"(VALUES {', '.join([row] * count)})")


def _execute(entries: list[Entry]) -> int:
    """Run the INSERT, and return how many rows it stored."""
    with connection.cursor() as cursor:
        if cursor.db.vendor == "sqlite":
            values: list[Any] = [*chain.from_iterable(entries)]
            cursor.execute(_append_rows(len(entries)), values)
        else:
            # Sort by game, the order that `finish` uses, so that the two cannot deadlock.
            cursor.execute(_APPEND_JSON, [orjson.dumps(sorted(map(tuple, entries))).decode()])
        return int(cursor.rowcount)


def insert(entries: list[Entry]) -> list[bool]:
    """Store the entries with one statement, and return for each whether it is now in the log."""
    if _execute(entries) == len(entries):
        return [True] * len(entries)
    candidates = Move.objects.filter(
        game__in={entry.game_id for entry in entries}, seq__in={entry.seq for entry in entries}
    )
    stored = set(candidates.values_list("game", "seq", "move", "ms"))
    return [entry[:4] in stored for entry in entries]


def insert_all_or_none(entries: list[Entry]) -> bool:
    """Store one game's consecutive moves atomically, and return whether they were stored."""
    with transaction.atomic():
        is_whole = _execute(entries) == len(entries)
        transaction.set_rollback(not is_whole)
    return is_whole


class MoveLog:
    """A writer that batches entries on the event loop and commits them on its own thread."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "move-log", initializer=give_thread_priority)
        self._waiting: list[tuple[Entry, asyncio.Future[bool]]] = []
        self._writer: asyncio.Task[None] | None = None

    def append(self, entry: Entry) -> asyncio.Future[bool]:
        """Queue a move for the next batch, and return a future of whether it was stored.

        The future resolves after the batch is committed.
        """
        if self._writer is None:
            self._writer = asyncio.create_task(self._write_until_idle())
        outcome = self._writer.get_loop().create_future()
        self._waiting.append((entry, outcome))
        return outcome

    async def run(self, write: Callable[[], T]) -> T:
        """Run a small write on the log's own thread and connection."""
        try:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._thread, _closing_on_failure, write)
        except OUTAGE_ERRORS as error:
            raise report_outage(error) from error

    async def close(self) -> None:
        await self.run(lambda: connection.close())

    async def _write_until_idle(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = (
                    self._waiting[:MAX_BATCH_SIZE],
                    self._waiting[MAX_BATCH_SIZE:],
                )
                await self._write(batch)
                if 0 < len(self._waiting) < MAX_BATCH_SIZE:
                    await asyncio.sleep(_GATHER_S)
        finally:
            self._writer = None

    async def _write(self, batch: list[tuple[Entry, asyncio.Future[bool]]]) -> None:
        entries = [entry for entry, _ in batch]
        try:
            results = await self.run(lambda: insert(entries))
        except Exception as error:
            for _, outcome in batch:
                if not outcome.done():
                    outcome.set_exception(error)
        else:
            for (_, outcome), stored in zip(batch, results, strict=True):
                if not outcome.done():
                    outcome.set_result(stored)


def _closing_on_failure(write: Callable[[], T]) -> T:
    """Call `write`, and close the thread's long-lived connection if it fails."""
    try:
        return write()
    except Exception:
        connection.close()
        raise
