"""Work that each worker repeats for as long as it serves."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NoReturn

from games.errors import Unavailable


async def repeat(work: Callable[[], Awaitable[object]], pause_s: float) -> NoReturn:
    """Work that answers true has more to do, and goes on with no pause. An outage is waited out."""
    while True:
        with suppress(Unavailable):
            while await work():
                pass
        await asyncio.sleep(pause_s)
