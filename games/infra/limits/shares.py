"""Limits on concurrent requests from one address, so that none can crowd out the others."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from django.conf import settings
from django.utils.translation import gettext

from games.errors import RateLimited


@dataclass(slots=True)
class _Queue:
    places: asyncio.Semaphore
    length: int = 0  # includes the requests that are being served


class Share:
    """A limit on one address's concurrent requests of one kind, in one worker.

    The address's other requests wait in its own queue, where they delay nobody else.
    """

    def __init__(self, at_once: int, max_pending: int) -> None:
        self.at_once, self.max_pending = at_once, max_pending
        self._queues: dict[str, _Queue] = {}

    @asynccontextmanager
    async def slot(self, address: str) -> AsyncIterator[None]:
        """Wait until this IP address may run another request, and count the block as one.

        Raise `RateLimited` if the address already has too many running or waiting.
        """
        if not settings.LIMITS:
            yield
            return
        if (queue := self._queues.get(address)) is None:
            queue = self._queues[address] = _Queue(asyncio.Semaphore(self.at_once))
        if queue.length >= self.max_pending:
            limit = self.max_pending
            raise RateLimited(
                gettext("Too many requests from this address: the limit is %(limit)s at once.")
                % {"limit": limit},
                2,
            )
        queue.length += 1
        try:
            async with queue.places:
                yield
        finally:
            queue.length -= 1
            if not queue.length:
                del self._queues[address]
