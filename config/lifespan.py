"""The tasks that run in each worker for as long as it serves."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from asgiref.typing import ASGIReceiveCallable, ASGISendCallable, LifespanScope

from api.live import access, presence, rooms
from api.live.repair import keep_sockets_current
from games.analysis import services as analysis
from games.bots import services as bots
from games.deals import pool
from games.errors import Unavailable
from games.infra import offload
from games.infra.bus import get_bus
from games.infra.db import fold_in_log, in_thread
from games.infra.limits import moves, sockets
from games.modes.daily import services as daily
from games.modes.series import services as series
from games.operations import cleanup
from games.races import play, timer

from .tuning import give_memory_back

logger = logging.getLogger(__name__)


async def lifespan(
    scope: LifespanScope, receive: ASGIReceiveCallable, send: ASGISendCallable
) -> None:
    await receive()
    duties = [
        get_bus().run,
        timer.advance_races_forever,
        series.advance_series_forever,
        daily.keep_revealing,
        keep_sockets_current,
        play.seats.keep_small,
        pool.keep_filled,
        analysis.analyse_forever,
        bots.keep_playing,
        cleanup.keep_clean,
        tidy_when_idle,
        access.close_revoked_forever,
        presence.keep_vouching,
        moves.keep_small,
        sockets.keep_leases,
    ]
    tasks = [asyncio.create_task(_persist(duty)) for duty in duties]
    await send({"type": "lifespan.startup.complete"})

    await receive()
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    play.log.close()
    offload.stop()
    with suppress(Unavailable):
        await in_thread(fold_in_log)
    await send({"type": "lifespan.shutdown.complete"})


async def tidy_when_idle() -> None:
    await give_memory_back(lambda: not rooms.rooms)


async def _persist(duty: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await duty()
        except Exception:
            logger.exception("%s failed, and will start again", duty.__qualname__)
        await asyncio.sleep(1)
