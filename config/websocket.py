"""uvicorn's websocket protocol, extended with four features that ASGI lacks."""

import asyncio
from collections import deque
from typing import Any

from uvicorn.protocols.utils import ClientDisconnected
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame
from websockets.protocol import OPEN

from api.live.base import OFFER, RECEIVED, UNREAD
from games import clock
from games.engine.game import MAX_MOVES

from .stalled_readers import DropStalledReader

_SMALL_FRAME, _SMALL_FRAMES_AHEAD = 4096, 128
# Queue up to a whole game of moves, so that the pings and pongs behind them are still read.
_MOVE_FRAME, _MOVES_AHEAD = 128, MAX_MOVES + 128


class _Inbox(deque[Any]):
    """A replacement for uvicorn's `asyncio.Queue` that can be inspected. It has one reader."""

    waiter: asyncio.Future[None] | None = None

    def put_nowait(self, message: Any) -> None:
        self.append(message)
        if self.waiter and not self.waiter.done():
            self.waiter.set_result(None)


class WebSocketProtocol(DropStalledReader, WebSocketsSansIOProtocol):
    """A protocol that timestamps and exposes incoming messages, and batches writes.

    It also drops a client that has stopped reading.
    """

    _unwritten = b""

    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self.queue: Any = _Inbox()

    async def run_asgi(self) -> None:
        extensions: Any = self.scope["extensions"]
        extensions[OFFER] = {"offer": self.offer, "has_gone": self.transport.is_closing}
        extensions[UNREAD] = {"messages": self.queue}
        await super().run_asgi()

    async def receive(self) -> Any:
        inbox = self.queue
        while not inbox:
            inbox.waiter = self.loop.create_future()
            await inbox.waiter
        if self.read_paused and len(inbox) == 1:
            self.read_paused = False
            self.transport.resume_reading()
        return inbox.popleft()

    def handle_text(self, event: Frame) -> None:
        if not (event.fin and self._take(bytes(event.data))):
            super().handle_text(event)  # this also pauses reading

    def _take(self, text: bytes) -> bool:
        """Timestamp a small incoming frame and queue it. Return False if it was not queued.

        Reading is not paused, so a burst of moves is timed as it arrives, not as each is stored.
        """
        is_plain = len(text) <= _SMALL_FRAME and text.isascii()
        room = _MOVES_AHEAD if len(text) <= _MOVE_FRAME else _SMALL_FRAMES_AHEAD
        if self.close_sent or not is_plain or len(self.queue) >= room:
            return False
        message: Any = {
            "type": "websocket.receive",
            "text": text.decode(),
            RECEIVED: clock.running_race_ms(),
        }
        self.queue.put_nowait(message)
        return True

    def offer(self, text: bytes) -> bool:
        """Buffer a text frame, to be written on the event loop's next pass.

        Return False, buffering nothing, if the socket is closed or cannot be written to yet.
        """
        if not self._unwritten:
            if self.conn.state is not OPEN or self.disconnected or not self.writable.is_set():
                return False
            if not _offered:
                self.loop.call_soon(_write_offered)
            _offered.append(self)
        self._unwritten += _header(len(text)) + text
        return True

    async def send(self, message: Any) -> None:
        self._write()
        await self.writable.wait()
        if self.close_sent:  # uvicorn's own keep-alive may have closed it
            raise ClientDisconnected
        await super().send(message)

    def keepalive_timeout(self) -> None:
        if self.read_paused and self.ping_timeout:  # the pong may be in the unread data
            self.pong_timer = self.loop.call_later(self.ping_timeout, self.keepalive_timeout)
        else:
            super().keepalive_timeout()

    def _write(self) -> None:
        data, self._unwritten = self._unwritten, b""
        if data and not self.transport.is_closing():
            self.transport.write(data)


_offered: list[WebSocketProtocol] = []  # a worker has one event loop


def _write_offered() -> None:
    """Write the frames that `offer` buffered on any socket. This runs once per event loop pass."""
    sockets, _offered[:] = _offered[:], []
    for socket in sockets:
        socket._write()


def _header(length: int) -> bytes:
    """Return the header of a whole, unmasked text frame (RFC 6455, section 5.2)."""
    if length < 126:
        return bytes((0x81, length))
    return b"\x81\x7e" + length.to_bytes(2) if length < 2**16 else b"\x81\x7f" + length.to_bytes(8)
