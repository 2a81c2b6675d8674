"""The event socket, which reconnects and watches again by itself."""

from collections.abc import Callable, Iterable, Iterator
from typing import Self

from .errors import ApiError
from .sockets import ReconnectingSocket
from .transport import Transport
from .types import Event


class Events:
    """Each reconnection brings `inbox` and every topic's state again, so expect repeats."""

    def __init__(self, transport: Transport, topics: Iterable[str]) -> None:
        self._topics, self._wants_match = set(topics), False
        self._topics_sent: set[str] = set()
        self._is_queued = False
        self._socket = ReconnectingSocket(
            transport,
            "/events",
            send_due=self._send_changes,
            take=self._take,
            on_close=self._forget_connection,
        )
        self._socket.flush()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __iter__(self) -> Iterator[Event]:
        while True:
            if event := self.next_event():
                yield event

    def close(self) -> None:
        self._socket.close()

    def next_event(self, timeout: float | None = None) -> Event | None:
        """The next message, or None if `timeout` seconds pass without one."""
        return self._socket.next_event(timeout)

    def watch(self, topic: str) -> None:
        self._topics.add(topic)
        self._socket.flush()

    def unwatch(self, topic: str) -> None:
        self._topics.discard(topic)
        self._socket.flush()

    def queue(self) -> None:
        """Wait for one quick match. A `queue` event with a `race` ends the wait."""
        self._wants_match = True
        self._socket.flush()

    def unqueue(self) -> None:
        self._wants_match = False
        self._socket.flush()

    def _forget_connection(self) -> None:
        self._topics_sent, self._is_queued = set(), False

    def _send_changes(self, send: Callable[[Event], None]) -> None:
        for topic in sorted(self._topics ^ self._topics_sent):
            send({"type": "watch" if topic in self._topics else "unwatch", "topic": topic})
        self._topics_sent = set(self._topics)
        if self._is_queued != self._wants_match:
            send({"type": "queue" if self._wants_match else "unqueue"})
        self._is_queued = self._wants_match

    def _take(self, event: Event) -> None:
        if event["type"] == "error":
            error = ApiError(event)
            if not error.is_temporary and "topic" in event:
                self._topics.discard(event["topic"])
            elif not error.is_temporary:
                self._wants_match = False
            raise error
        if event["type"] == "queue" and event["race"]:
            self._wants_match = self._is_queued = False
        # A greeting says nothing of whether what follows it will be refused again.
        if not (event["type"] == "inbox" and (self._topics or self._wants_match)):
            self._socket.renew_patience()
