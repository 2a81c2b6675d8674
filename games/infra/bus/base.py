"""Delivery within one worker, which both buses share."""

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
        self._loop: asyncio.AbstractEventLoop | None = None  # only in a process that serves
        self._loop_thread: int | None = None

    @abstractmethod
    async def run(self) -> None:
        """Carry messages between processes, for as long as this worker serves."""

    def publish(self, topic: str, message: Message) -> None:
        """Safe in any thread, and never fails for what a listener or Redis does."""
        if self._loop is None or self._loop.is_closed():
            self._send_to_servers(topic, message)
        elif threading.get_ident() == self._loop_thread:
            self._send(topic, message)
        else:
            with suppress(RuntimeError):  # the loop has just closed
                self._loop.call_soon_threadsafe(self._send, topic, message)

    def subscribe(self, topic: str, listener: Listener) -> None:
        """Call it on the event loop. From then on the listener misses nothing that comes here."""
        self._attach_to_loop()
        # A new list each time, so that a listener may unsubscribe while it is being called.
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
        """Call this worker's listeners. One that fails is logged, and the rest still hear."""
        for listener in self.listeners.get(topic, ()):
            try:
                listener(message)
            except Exception:
                logger.exception("A listener to %s failed", topic)

    def _attach_to_loop(self) -> None:
        self._loop, self._loop_thread = asyncio.get_running_loop(), threading.get_ident()

    def _send(self, topic: str, message: Message) -> None:
        """Publish from a worker's event loop."""
        self.deliver(topic, message)

    @abstractmethod
    def _send_to_servers(self, topic: str, message: Message) -> None:
        """Publish from a process that does not serve, such as a management command."""
