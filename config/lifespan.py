"""The tasks that run in each worker for as long as it serves."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from asgiref.typing import ASGIReceiveCallable, ASGISendCallable, LifespanScope

from api.live import access, presence, rooms
from api.live.events import feed, online, waiting
from api.live.repair import repair_rooms_forever
from games import clock
from games.analysis import tasks as analysis
from games.bots import services as bots
from games.deals import tasks as deals
from games.errors import Unavailable
from games.infra import interpreter, offload
from games.infra.bus import get_bus
from games.infra.db import checkpoint_sqlite
from games.infra.limits import moves, sockets
from games.infra.threads import in_thread
from games.moderation import bans, recounts, wordsweep
from games.moderation import tasks as screening
from games.modes.challenge import services as challenges
from games.modes.contest import services as contests
from games.modes.daily import services as daily
from games.modes.series import services as series
from games.operations import cleanup
from games.races import heartbeat, play, timer

from .tuning import give_memory_back

logger = logging.getLogger(__name__)


async def lifespan(
    scope: LifespanScope, receive: ASGIReceiveCallable, send: ASGISendCallable
) -> None:
    await receive()
    interpreter.event_loop = asyncio.get_running_loop()
    heartbeat.stop_clock()
    with suppress(Unavailable):
        await play.beat()
    background_tasks = [
        play.beat_forever,
        get_bus().run,
        timer.advance_races_forever,
        series.advance_series_forever,
        challenges.expire_challenges_forever,
        contests.close_contests_forever,
        contests.sweep_contests_forever,
        feed.feed_sockets_forever,
        online.track_forever,
        waiting.wait_in_queue_forever,
        bans.sweep_inactive_users_forever,
        bans.lift_expired_bans_forever,
        recounts.recount_forever,
        screening.screen_forever,
        wordsweep.apply_word_list_forever,
        daily.reveal_past_deals_forever,
        repair_rooms_forever,
        play.seats.evict_idle_forever,
        deals.refill_forever,
        analysis.analyse_forever,
        bots.play_forever,
        cleanup.clean_up_forever,
        free_memory_when_idle,
        access.close_revoked_forever,
        presence.renew_readiness_forever,
        moves.evict_idle_forever,
        sockets.renew_leases_forever,
    ]
    tasks = [asyncio.create_task(_restart_on_failure(task)) for task in background_tasks]
    await send({"type": "lifespan.startup.complete"})

    await receive()
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    await play.log.close()
    offload.stop()
    with suppress(Unavailable):
        await waiting.give_up_tickets()
        await presence.store_departures()
        await online.retire()
        await in_thread(checkpoint_sqlite)
    clock.setting = None
    await send({"type": "lifespan.shutdown.complete"})


async def free_memory_when_idle() -> None:
    await give_memory_back(lambda: not rooms.rooms)


async def _restart_on_failure(task: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await task()
        except Exception:
            logger.exception("%s failed, and will start again", task.__qualname__)
        await asyncio.sleep(1)
