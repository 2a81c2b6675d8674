"""The event socket, which reconnects and watches its topics again automatically."""

from collections.abc import AsyncGenerator, Iterable, Iterator

from ..errors import ApiError
from ..types import Event
from .sockets import ReconnectingSocket
from .transport import AsyncTransport


class AsyncEvents(ReconnectingSocket):
    """The event socket. Each reconnection repeats `inbox` and the state of every topic."""

    def __init__(self, transport: AsyncTransport, topics: Iterable[str]) -> None:
        super().__init__(transport, "/events")
        self._topics, self._wants_match = set(topics), False
        self._topics_sent: set[str] = set()
        self._is_queued = False

    def __aiter__(self) -> AsyncGenerator[Event, None]:
        return self._each_event(lambda: False)

    async def watch(self, topic: str) -> None:
        self._topics.add(topic)
        await self._flush()

    async def unwatch(self, topic: str) -> None:
        self._topics.discard(topic)
        await self._flush()

    async def queue(self) -> None:
        """Join the quick-match queue. A `queue` event with a `race` says that you are paired."""
        self._wants_match = True
        await self._flush()

    async def unqueue(self) -> None:
        self._wants_match = False
        await self._flush()

    def _reset_connection_state(self) -> None:
        self._topics_sent, self._is_queued = set(), False

    def _unsent_messages(self) -> Iterator[Event]:
        for topic in sorted(self._topics ^ self._topics_sent):
            self._topics_sent ^= {topic}
            yield {"type": "watch" if topic in self._topics_sent else "unwatch", "topic": topic}
        if self._is_queued != self._wants_match:
            self._is_queued = self._wants_match
            yield {"type": "queue" if self._is_queued else "unqueue"}

    async def _handle_event(self, event: Event) -> None:
        if event["type"] == "error":
            error = ApiError(event)
            if not error.is_temporary and "topic" in event:
                self._topics.discard(event["topic"])
            elif not error.is_temporary:
                self._wants_match = False
            raise error
        if event["type"] == "queue" and event["race"]:
            self._wants_match = self._is_queued = False
        # Every connection starts with `inbox`, even if the server then refuses our requests again.
        # Resetting the backoff on it could therefore retry for ever.
        if not (event["type"] == "inbox" and (self._topics or self._wants_match)):
            self._reset_backoff()
