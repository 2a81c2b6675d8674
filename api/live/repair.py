"""The job that finds rooms which missed an event, by comparing them with the database."""

import asyncio
from contextlib import suppress

from games.errors import NotFound
from games.infra.threads import in_thread
from games.races.selectors import get_race, progress_marks, race_view

from .rooms import Marks, rooms

IN_FLIGHT_S = 1.0  # an event that is only delayed arrives within this time
_RACES_PER_QUERY = 100
_BETWEEN_QUERIES_S = 0.02  # so that moves never queue behind a whole sweep


async def repair_rooms() -> None:
    race_ids = list(rooms)
    stored: dict[str, Marks] = {}
    for first in range(0, len(race_ids), _RACES_PER_QUERY):
        stored |= await in_thread(progress_marks, race_ids[first : first + _RACES_PER_QUERY])
        await asyncio.sleep(_BETWEEN_QUERIES_S)
    await asyncio.sleep(IN_FLIGHT_S)
    for race_id, marks in stored.items():
        room = rooms.get(race_id)
        if room and room.has_missed(marks):
            with suppress(NotFound):
                room.repair(await in_thread(lambda of: race_view(get_race(of)), race_id))
