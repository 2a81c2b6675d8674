"""Each worker's watch on deadlines, so that they come whether or not anyone is connected."""

import asyncio

from games import clock
from games.errors import Unavailable
from games.infra.db import in_thread
from games.infra.loops import advance_each

from .locking import advance_race
from .selectors import due_race_ids

# Deadlines are set a second or more ahead, so this finds each in time to sleep until it.
POLL_MS = 500


async def advance_races_forever() -> None:
    while True:
        try:
            wait_ms = await in_thread(advance_due_races)
        except Unavailable:
            wait_ms = POLL_MS
        await asyncio.sleep(wait_ms / 1000)


def advance_due_races() -> int:
    """Returns the time to wait before the next call, in ms."""
    race_ids, next_due = due_race_ids(clock.now_ms())
    if advance_each(advance_race, race_ids):
        return 0
    return POLL_MS if next_due is None else min(max(next_due - clock.now_ms(), 1), POLL_MS)
