"""The base class of the client's two websockets."""

import asyncio
import json
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncGenerator, Callable, Generator, Iterator
from contextlib import suppress
from typing import Any, Self

from websockets.exceptions import WebSocketException

from ..backoff import Backoff
from ..errors import ApiError, Closed
from ..types import Event
from .network import Socket
from .transport import AsyncTransport


class ReconnectingSocket(ABC):
    """A websocket that reconnects, with backoff, whenever its connection is lost.

    To open it, await it or enter it with `async with`. A subclass supplies the messages to send,
    handles each event, and resets its own state on a disconnection.
    """

    def __init__(self, transport: AsyncTransport, path: str) -> None:
        self._transport = transport
        self._url = f"{transport.url.replace('http', 'ws', 1)}/ws/v1{path}"
        self._socket: Socket | None = None
        self._flushing = asyncio.Lock()  # One task may send while another reads.
        self._times_closed = 0
        self._reset_backoff()

    def __await__(self) -> Generator[Any, None, Self]:
        return self.__aenter__().__await__()

    async def __aenter__(self) -> Self:
        try:
            await self._open()
        except BaseException:
            await self.close()
            raise
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    async def close(self) -> None:
        self._times_closed += 1
        await self._disconnect()

    async def _each_event(self, is_done: Callable[[], bool]) -> AsyncGenerator[Event, None]:
        times_closed = self._times_closed
        with suppress(Closed):
            while not is_done() and self._times_closed == times_closed:
                if event := await self.next_event():
                    yield event

    async def _disconnect(self) -> None:
        socket, self._socket = self._socket, None
        self._reset_connection_state()
        if socket:
            await socket.close()

    async def next_event(self, timeout: float | None = None) -> Event | None:  # noqa: ASYNC109
        """Return the next message, or None if `timeout` seconds pass without one."""
        deadline = None if timeout is None else time.monotonic() + timeout
        times_closed = self._times_closed
        while True:
            socket = await self._flush()
            try:
                try:
                    text = await socket.receive(deadline and max(deadline - time.monotonic(), 0))
                except TimeoutError:
                    return None
                event: Event = json.loads(text)
                await self._handle_event(event)
            except (OSError, WebSocketException, ApiError) as error:
                await self._back_off(error, times_closed)
            else:
                return event

    @abstractmethod
    def _unsent_messages(self) -> Iterator[Event]:
        """Yield the messages that have not yet been sent on the current connection."""

    @abstractmethod
    async def _handle_event(self, event: Event) -> None: ...

    @abstractmethod
    def _reset_connection_state(self) -> None: ...

    async def _open(self) -> None:
        await self._flush()

    def _reset_backoff(self) -> None:
        self._backoff = Backoff(self._transport.patience)

    async def _flush(self) -> Socket:
        """Connect if necessary, send the unsent messages, and return the socket."""
        network, times_closed = self._transport.network, self._times_closed
        async with self._flushing:
            while True:
                try:
                    socket = self._socket or await network.open_socket(
                        self._url, self._transport.headers
                    )
                    self._socket = socket
                    for message in self._unsent_messages():
                        await socket.send(json.dumps(message))
                except (OSError, WebSocketException) as error:
                    await self._back_off(error, times_closed)
                else:
                    await self._raise_if_closed_since(times_closed)
                    return socket

    async def _back_off(self, error: Exception, times_closed: int) -> None:
        """Disconnect and sleep before a retry, or raise if there should be no retry."""
        await self._raise_if_closed_since(times_closed)
        # Disconnecting also discards the errors for any messages sent after the one that failed.
        await self._disconnect()
        await self._transport.network.sleep(self._backoff.next_delay(error))
        await self._raise_if_closed_since(times_closed)

    async def _raise_if_closed_since(self, times_closed: int) -> None:
        if self._times_closed != times_closed:
            await self._disconnect()  # A connection may have been opening during `close`.
            raise Closed("The socket has been closed.")
