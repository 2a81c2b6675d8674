"""What a socket has yet to be sent."""

import asyncio
from collections.abc import Hashable
from typing import NamedTuple, TypeAlias

from games.engine.views import Json


class RaceNews(NamedTuple):
    race: Json
    opening: Json | None = None
    is_repair: bool = False  # send it even if its version has been seen


class GameNews(NamedTuple):
    game: Json


News: TypeAlias = RaceNews | GameNews | str  # a string is a message ready to send


class Outbox:
    """Newer news replaces unsent news of the same key, so a slow reader's backlog is bounded."""

    __slots__ = ("_news", "_waiter")

    def __init__(self) -> None:
        self._news: dict[Hashable, News] = {}
        self._waiter: asyncio.Future[None] | None = None

    def put(self, key: Hashable, news: News) -> None:
        self._news.pop(key, None)  # it takes its turn as the newest
        self._news[key] = news
        self._wake()

    def put_all(self, news: dict[Hashable, News]) -> None:
        if self._news:
            for key, each in news.items():
                self.put(key, each)
        else:
            self._news.update(news)
            self._wake()

    async def take(self) -> dict[Hashable, News]:
        """Everything in the box, oldest first, as soon as there is something."""
        while not self._news:
            self._waiter = asyncio.get_running_loop().create_future()
            await self._waiter
        taken, self._news = self._news, {}
        return taken

    def _wake(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)
