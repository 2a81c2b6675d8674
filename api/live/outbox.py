"""The queue of messages that are waiting to be sent on a socket."""

import asyncio
from collections.abc import Callable, Hashable
from typing import NamedTuple, TypeAlias

from games.engine.views import Json


class RaceNews(NamedTuple):
    race: Json
    opening: Json | None = None
    is_repair: bool = False  # send it even if its version has been seen


class GameNews(NamedTuple):
    game: Json
    is_repeat: bool = False  # send it even if its seq has been seen


News: TypeAlias = RaceNews | GameNews | bytes  # bytes are a message ready to send


class Outbox:
    """A queue in which a new item replaces an unsent one with the same key, to bound its size."""

    __slots__ = ("_news", "_offer", "_waiter")

    def __init__(self, offer: Callable[[bytes], bool] = lambda text: False) -> None:
        self._offer = offer
        self._news: dict[Hashable, News] = {}
        self._waiter: asyncio.Future[None] | None = None  # set while the sender is idle

    def put(self, key: Hashable, news: News) -> None:
        if self._waiter and type(news) is bytes and self._offer(news):
            return
        self._news.pop(key, None)  # so that it moves to the end of the queue
        self._news[key] = news
        waiter, self._waiter = self._waiter, None
        if waiter and not waiter.done():
            waiter.set_result(None)

    async def take(self) -> dict[Hashable, News]:
        """Wait until the outbox has something, then remove and return all of it, oldest first."""
        if not self._news:
            self._waiter = asyncio.get_running_loop().create_future()
            await self._waiter
        return self.take_now()

    def take_now(self) -> dict[Hashable, News]:
        taken, self._news = self._news, {}
        return taken
