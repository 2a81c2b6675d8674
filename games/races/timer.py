"""The loop in each worker that applies races' deadlines, whether or not anyone is connected."""

import asyncio

from games import clock
from games.errors import Unavailable
from games.infra.batches import advance_each
from games.infra.threads import in_thread

from .locking import advance_due_race
from .selectors import due_race_ids

# Deadlines are set at least a second ahead, so this interval finds each before it is due.
POLL_MS = 500


async def advance_races_forever() -> None:
    while True:
        try:
            wait_ms = await in_thread(advance_due_races)
        except Unavailable:
            wait_ms = POLL_MS
        await asyncio.sleep(wait_ms / 1000)


def advance_due_races() -> int:
    """Start, finish or cancel each race whose deadline has passed.

    Return how many ms to wait before calling this again.
    """
    if clock.is_stopped():
        return POLL_MS
    race_ids, next_ms = due_race_ids(POLL_MS)
    if advance_each(advance_due_race, race_ids):
        return 0
    return next_ms or POLL_MS
