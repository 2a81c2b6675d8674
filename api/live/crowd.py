"""A crowd of spectators, served in turns so that it never holds up the players."""

import asyncio
from collections.abc import Hashable

from .outbox import News, Outbox

_SOCKETS_PER_TURN = 2
_BETWEEN_TURNS_S = 0.001


class Crowd:
    """News gathers while one round goes by, and each socket gets it merged in the next."""

    def __init__(self) -> None:
        self.outboxes: set[Outbox] = set()
        self._gathered = Outbox()
        self._sender = asyncio.create_task(self._send_in_turns())

    def put(self, key: Hashable, news: News) -> None:
        self._gathered.put(key, news)

    def close(self) -> None:
        self._sender.cancel()

    async def _send_in_turns(self) -> None:
        while True:
            news = await self._gathered.take()
            for index, outbox in enumerate(list(self.outboxes), start=1):
                for key, each in news.items():
                    outbox.put(key, each)
                if index % _SOCKETS_PER_TURN == 0:
                    await asyncio.sleep(_BETWEEN_TURNS_S)
