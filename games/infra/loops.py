"""Work that each worker repeats for as long as it serves."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import NoReturn

from games.errors import Unavailable

from .db import OUTAGES

logger = logging.getLogger(__name__)


async def repeat(work: Callable[[], Awaitable[object]], pause_s: float) -> NoReturn:
    """Work that answers true has more to do, and goes on with no pause. An outage is waited out."""
    while True:
        with suppress(Unavailable):
            while await work():
                pass
        await asyncio.sleep(pause_s)


def advance_each(advance: Callable[[str], object], row_ids: Iterable[str]) -> int:
    """A fault in one must not hold up the rest. Returns how many went well."""
    advanced = 0
    for row_id in row_ids:
        try:
            advance(row_id)
            advanced += 1
        except OUTAGES:
            raise
        except Exception:
            logger.exception("%s failed for %s", advance.__name__, row_id)
    return advanced
