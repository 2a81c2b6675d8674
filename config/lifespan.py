"""The ASGI lifespan handler, which starts and stops a worker's background jobs."""

import asyncio
from contextlib import suppress

from asgiref.typing import ASGIReceiveCallable, ASGISendCallable, LifespanScope

from api.live.rooms import rooms
from games.errors import Unavailable
from games.infra import interpreter, scheduler
from games.infra.db import checkpoint_sqlite
from games.infra.threads import in_thread

from .tuning import release_memory


async def lifespan(
    scope: LifespanScope, receive: ASGIReceiveCallable, send: ASGISendCallable
) -> None:
    await receive()
    interpreter.event_loop = asyncio.get_running_loop()
    async with scheduler.running():
        await send({"type": "lifespan.startup.complete"})
        await receive()
    with suppress(Unavailable):
        await in_thread(checkpoint_sqlite)
    interpreter.event_loop = None
    await send({"type": "lifespan.shutdown.complete"})


async def free_memory_when_idle() -> None:
    if not rooms:  # with no race socket open, no player would feel the pause
        release_memory()


scheduler.every(5, free_memory_when_idle, wait_first=True)
