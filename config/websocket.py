"""uvicorn's websocket protocol, with two things that ASGI has no words for."""

import asyncio
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from uvicorn.protocols.utils import ClientDisconnected
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import State

from api.live.base import SEND_MANY

STALLED_AFTER_S = 20


class WebSocketProtocol(WebSocketsSansIOProtocol):
    """Sends many frames in one write, and drops a client that has stopped reading."""

    _stall: asyncio.TimerHandle | None = None

    async def run_asgi(self) -> None:
        self.scope["extensions"] = {**(self.scope.get("extensions") or {}), SEND_MANY: {}}
        await super().run_asgi()

    async def send(self, message: Any) -> None:
        if message["type"] != SEND_MANY:
            if self.close_sent:  # uvicorn's own keep-alive may have closed it
                raise ClientDisconnected
            return await super().send(message)
        await self.writable.wait()
        if self.disconnected or self.conn.state is not State.OPEN:
            raise ClientDisconnected
        return self.transport.write(_frames(message["texts"]))

    def pause_writing(self) -> None:
        super().pause_writing()
        # Closing would wait for the buffer to drain, which is just what is not happening.
        self._stall = self.loop.call_later(STALLED_AFTER_S, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stall:
            self._stall.cancel()


def _frames(texts: Sequence[str]) -> bytes:
    return b"".join(map(_frame, texts))


@lru_cache(maxsize=256)
def _frame(text: str) -> bytes:
    """With no compression, a message is the same bytes for every socket."""
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)
