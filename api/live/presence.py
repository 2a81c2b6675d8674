"""Tells `games.races.presence` which ready players this worker can still see."""

from django.conf import settings

from games.infra.db import in_thread
from games.infra.loops import repeat
from games.races import presence

from .rooms import departures, rooms


async def renew_readiness_forever() -> None:
    await repeat(_renew_or_lapse, settings.WAITS.job_poll)


async def _renew_or_lapse() -> None:
    gone = [seat for seat in departures if not _is_here(*seat)]
    departures.clear()
    if gone:
        await in_thread(presence.shorten_leases, gone)
    for seat, has_run_out in (await in_thread(presence.expiring_leases)).items():
        if _is_here(*seat):
            await in_thread(presence.renew, *seat)
        elif has_run_out:
            await in_thread(presence.lapse, *seat)


def _is_here(race_id: str, user_id: str) -> bool:
    room = rooms.get(race_id)
    return room is not None and any(each.user_id == user_id for each in room.listeners)
