import asyncio
from contextlib import suppress

from django.conf import settings

from games import clock
from games.errors import Unavailable
from games.infra import scheduler

from . import heartbeat, play, timer


async def start_race_clock() -> None:
    heartbeat.stop_clock()
    await play.beat()


async def beat_forever() -> None:
    while True:
        with suppress(Unavailable):
            await play.beat()
        await asyncio.sleep(settings.WAITS.heartbeat / (4 if clock.is_stopped() else 1))


async def evict_idle_seats() -> None:
    play.seats.age()


async def stop_taking_moves() -> None:
    try:
        await play.log.close()  # this waits for any heartbeat that is being written
    finally:
        clock.setting = None


scheduler.on_startup(start_race_clock)
scheduler.keep_running(beat_forever)
scheduler.keep_running(timer.advance_races_forever)
scheduler.every(60, evict_idle_seats)
scheduler.on_shutdown(stop_taking_moves)
