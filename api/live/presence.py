"""The jobs that renew or expire readiness leases, from the sockets open on this worker."""

import time

from django.conf import settings

from games.infra.threads import in_thread
from games.races import presence

from .events import online
from .rooms import departures, rooms

_may_lapse_from = 0.0


async def allow_time_to_reconnect() -> None:
    """Keep disconnected players marked as ready for a while after a restart, so they can return."""
    global _may_lapse_from
    _may_lapse_from = time.monotonic() + 2 * settings.WAITS.readiness_grace


async def store_departures() -> None:
    """Make the ready status of players whose sockets have closed expire sooner.

    If the write fails, the next call tries the same players again.
    """
    seats, user_ids = set(departures), set(online.departures)
    if gone := [seat for seat in seats if not _is_in_room(*seat)]:
        await in_thread(presence.shorten_leases, gone)
    if offline := [user_id for user_id in user_ids if not online.is_here(user_id)]:
        await in_thread(presence.shorten_leases_of, offline)
    departures.difference_update(seats)
    online.departures.difference_update(user_ids)


async def renew_or_lapse_leases() -> None:
    await store_departures()
    for lease in await in_thread(presence.expiring_leases):
        seat = lease.race_id, lease.user_id
        if _is_in_room(*seat) or (not lease.needs_race_socket and online.is_here(lease.user_id)):
            await in_thread(presence.renew, *seat)
        elif lease.has_run_out and time.monotonic() > _may_lapse_from:
            await in_thread(presence.lapse, *seat)


def _is_in_room(race_id: str, user_id: str) -> bool:
    room = rooms.get(race_id)
    return room is not None and any(each.user_id == user_id for each in room.listeners)
