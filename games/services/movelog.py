"""Appending moves durably. Moves that arrive during one commit share the next."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import orjson
from django.db import connection

from games.db import OUTAGES, outage, turn_to_write
from games.models import Move


class Entry(NamedTuple):
    game_id: int
    seq: int
    move: str
    ms: int
    score: int
    best: int
    best_ms: int
    race_id: str
    received: int  # ms since 1970


# One constant statement stores a whole batch, passed as a JSON array of entries. It passes over
# a move whose seq is taken or whose race is due, so a stale cache can never store a wrong one.
_APPEND = """
    INSERT INTO games_move (game_id, seq, move, ms, score, best, best_ms)
    SELECT {0}, {1}, {2}, {3}, {4}, {5}, {6} FROM {entries}
    WHERE {8} < (SELECT due FROM games_race WHERE games_race.id = {7})
    ON CONFLICT (game_id, seq) DO NOTHING
"""
_STATEMENTS = {
    "sqlite": _APPEND.format(
        *(f"json_extract(value, '$[{index}]')" for index in range(len(Entry._fields))),
        entries="json_each(%s)",
    ),
    "postgresql": _APPEND.format(
        *(
            f"(value->>{index})::{'bigint' if kind is int else 'text'}"
            for index, kind in enumerate(Entry.__annotations__.values())
        ),
        entries="jsonb_array_elements(%s::jsonb)",
    ),
}


def insert(entries: list[Entry]) -> list[bool]:
    """Store the entries with one statement, and say of each whether it is now in the log."""
    batch = orjson.dumps(sorted(map(tuple, entries))).decode()
    with turn_to_write(), connection.cursor() as cursor:
        cursor.execute(_STATEMENTS[connection.vendor], [batch])
        if cursor.rowcount == len(entries):
            return [True] * len(entries)
    candidates = Move.objects.filter(
        game__in={entry.game_id for entry in entries}, seq__in={entry.seq for entry in entries}
    )
    stored = set(candidates.values_list("game", "seq", "move", "ms"))
    return [entry[:4] in stored for entry in entries]


class MoveLog:
    """Gathers entries on the event loop, and commits them on a thread of its own."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="move-log")
        self._waiting: list[tuple[Entry, asyncio.Future[bool]]] = []
        self._writer: asyncio.Task[None] | None = None

    def append(self, entry: Entry) -> asyncio.Future[bool]:
        """Resolves after the commit, to whether the entry was stored."""
        loop = asyncio.get_running_loop()
        outcome = loop.create_future()
        self._waiting.append((entry, outcome))
        if self._writer is None:
            self._writer = loop.create_task(self._write_until_idle())
        return outcome

    def close(self) -> None:
        self._thread.submit(lambda: connection.close()).result()

    async def _write_until_idle(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                await self._write(batch)
        finally:
            self._writer = None

    async def _write(self, batch: list[tuple[Entry, asyncio.Future[bool]]]) -> None:
        loop, entries = asyncio.get_running_loop(), [entry for entry, _ in batch]
        try:
            results = await loop.run_in_executor(self._thread, _commit, entries)
        except Exception as error:
            for _, outcome in batch:
                if not outcome.done():
                    outcome.set_exception(outage(error) if isinstance(error, OUTAGES) else error)
        else:
            for (_, outcome), stored in zip(batch, results, strict=True):
                if not outcome.done():
                    outcome.set_result(stored)


def _commit(entries: list[Entry]) -> list[bool]:
    """The thread keeps its connection from batch to batch, and drops it after any failure."""
    try:
        return insert(entries)
    except Exception:
        connection.close()
        raise
