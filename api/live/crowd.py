"""Throttled delivery to a race's spectators, so that many of them cannot delay its players."""

import asyncio
from collections.abc import Hashable

from .outbox import News, Outbox

_SOCKETS_PER_BATCH = 2
_BETWEEN_BATCHES_S = 0.001


class Crowd:
    """A group of spectators who are served a few at a time, with news merged between passes."""

    def __init__(self) -> None:
        self.outboxes: set[Outbox] = set()
        self._gathered = Outbox()
        self._sender = asyncio.create_task(self._send_in_batches())

    def put(self, key: Hashable, news: News) -> None:
        self._gathered.put(key, news)

    def close(self) -> None:
        self._sender.cancel()

    async def _send_in_batches(self) -> None:
        while True:
            news = await self._gathered.take()
            for index, outbox in enumerate(list(self.outboxes), start=1):
                for key, each in news.items():
                    outbox.put(key, each)
                if index % _SOCKETS_PER_BATCH == 0:
                    await asyncio.sleep(_BETWEEN_BATCHES_S)
