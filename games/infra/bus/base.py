"""The base class of both buses, which delivers messages within one worker."""

import asyncio
import logging
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

logger = logging.getLogger(__name__)

Message = dict[str, Any]
Listener = Callable[[Message], None]


class Bus(ABC):
    def __init__(self) -> None:
        self.listeners: dict[str, list[Listener]] = {}
        self._loop: asyncio.AbstractEventLoop | None = None  # set only in a server process
        self._loop_thread: int | None = None

    @abstractmethod
    async def run(self) -> None:
        """Relay messages between processes until the worker stops."""

    def publish(self, topic: str, message: Message) -> None:
        """Send a message from any thread. A failure in a listener or in Redis is not raised."""
        if self._loop is None or self._loop.is_closed():
            self._send_to_servers(topic, message)
        elif threading.get_ident() == self._loop_thread:
            self._send(topic, message)
        else:
            with suppress(RuntimeError):  # the loop has just closed
                self._loop.call_soon_threadsafe(self._send, topic, message)

    def subscribe(self, topic: str, listener: Listener) -> None:
        """Add a listener for a topic. This must be called on the event loop."""
        self._attach_to_loop()
        # Replace the list, so that a listener can unsubscribe while it is being called.
        self.listeners[topic] = [*self.listeners.get(topic, ()), listener]

    def unsubscribe(self, topic: str, listener: Listener) -> None:
        if others := [each for each in self.listeners.pop(topic, ()) if each != listener]:
            self.listeners[topic] = others

    @contextmanager
    def subscription(self, topic: str, listener: Listener) -> Iterator[None]:
        self.subscribe(topic, listener)
        try:
            yield
        finally:
            self.unsubscribe(topic, listener)

    def deliver(self, topic: str, message: Message) -> None:
        """Call this worker's listeners. If one fails, log the error and call the rest."""
        for listener in self.listeners.get(topic, ()):
            try:
                listener(message)
            except Exception:
                logger.exception("A listener to %s failed", topic)

    def _attach_to_loop(self) -> None:
        self._loop, self._loop_thread = asyncio.get_running_loop(), threading.get_ident()

    def _send(self, topic: str, message: Message) -> None:
        """Deliver a message to the topic's listeners. This runs on the worker's event loop."""
        self.deliver(topic, message)

    @abstractmethod
    def _send_to_servers(self, topic: str, message: Message) -> None:
        """Publish from a process that is not a server, such as a management command."""
