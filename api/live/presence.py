"""Tells `games.races.presence` which ready players this worker can still see."""

from django.conf import settings

from games.infra.db import in_thread
from games.infra.loops import repeat
from games.races import presence

from .events import online
from .rooms import departures, rooms


async def renew_readiness_forever() -> None:
    await repeat(_renew_or_lapse, settings.WAITS.job_poll)


async def _renew_or_lapse() -> None:
    gone = [seat for seat in departures if not _is_in_room(*seat)]
    departures.clear()
    if gone:
        await in_thread(presence.shorten_leases, gone)
    if offline := online.take_departures():
        await in_thread(presence.shorten_leases_of, offline)
    for race_id, user_id, needs_race_socket, has_run_out in await in_thread(
        presence.expiring_leases
    ):
        if _is_in_room(race_id, user_id) or (not needs_race_socket and online.is_here(user_id)):
            await in_thread(presence.renew, race_id, user_id)
        elif has_run_out:
            await in_thread(presence.lapse, race_id, user_id)


def _is_in_room(race_id: str, user_id: str) -> bool:
    room = rooms.get(race_id)
    return room is not None and any(each.user_id == user_id for each in room.listeners)
