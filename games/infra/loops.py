"""Work that each worker repeats for as long as it serves."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import NoReturn

from games.errors import Unavailable

from .bus import get_bus
from .db_errors import OUTAGE_ERRORS

logger = logging.getLogger(__name__)

_RETRY_S = 1


async def repeat(work: Callable[[], Awaitable[object]], pause_s: float) -> NoReturn:
    """Do the work after each pause, and at once if it returned true. An outage is waited out."""
    while True:
        with suppress(Unavailable):
            while await work():
                pass
        await asyncio.sleep(pause_s)


async def repeat_when_told(
    work: Callable[[], Awaitable[object]], topic: str, longest_pause_s: float
) -> NoReturn:
    """Do the work whenever the bus has a message on the topic, until it returns false."""
    told = asyncio.Event()
    with get_bus().subscription(topic, lambda message: told.set()):
        while True:
            told.clear()
            pause_s = longest_pause_s  # in case a message is lost
            try:
                while await work():
                    pass
            except Unavailable:
                pause_s = _RETRY_S
            with suppress(TimeoutError):
                async with asyncio.timeout(pause_s):
                    await told.wait()


def advance_each(advance: Callable[[str], object], row_ids: Iterable[str]) -> int:
    """Call `advance` on each id, logging any fault and going on. Returns how many went well."""
    advanced = 0
    for row_id in row_ids:
        try:
            advance(row_id)
            advanced += 1
        except OUTAGE_ERRORS:
            raise
        except Exception:
            logger.exception("%s failed for %s", advance.__name__, row_id)
    return advanced
