"""A websocket client with next to no cost, since it shares the machine with the server."""

import asyncio
import struct
from collections.abc import Callable
from time import perf_counter
from typing import Self

import orjson

from tests.support.lines import move_at

_TEXT, _PING, _PONG = 0x81, 0x89, 0x8A


class Socket(asyncio.Protocol):
    """A spectator, or with a token a player. `on_game` and `on_progress` get each message's seq."""

    def __init__(self, race_id: str, token: str | None) -> None:
        self.race_id, self.token = race_id, token
        self.headers = f"Authorization: Bearer {token}\r\n" if token else ""
        self.path = f"/ws/v1/races/{race_id}"
        self.on_game: Callable[[int], None] = lambda seq: None
        self.on_progress: Callable[[int], None] | None = None
        self.greeted = asyncio.Event()
        self.seq, self.sent_at, self.progress_count = 0, 0.0, 0
        self._unread, self._upgraded = b"", False

    @classmethod
    async def open(cls, port: int, race_id: str, token: str | None = None) -> Self:
        loop = asyncio.get_running_loop()
        _, socket = await loop.create_connection(lambda: cls(race_id, token), "127.0.0.1", port)
        await asyncio.wait_for(socket.greeted.wait(), 60)
        return socket

    def move(self, move: str | None = None) -> None:
        self.sent_at, seq = perf_counter(), self.seq + 1
        self.send_text(orjson.dumps({"type": "move", "seq": seq, "move": move or move_at(seq)}))

    def send_text(self, text: bytes) -> None:
        """Of under 126 bytes."""
        self._send(_TEXT, text)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport: asyncio.Transport = transport  # type: ignore[assignment]
        self.transport.write(
            f"GET {self.path} HTTP/1.1\r\nHost: 127.0.0.1\r\n{self.headers}"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n".encode()
        )

    def data_received(self, data: bytes) -> None:
        data, at = self._unread + data, 0
        if not self._upgraded:
            self._upgraded, at = True, data.index(b"\r\n\r\n") + 4
        while len(data) - at >= 4:
            start, length = at + 2, data[at + 1]
            if length == 126:
                start, length = at + 4, struct.unpack_from("!H", data, at + 2)[0]
            if start + length > len(data):
                break
            self._frame(data[at], data, start, at := start + length)
        self._unread = data[at:]

    def _frame(self, kind: int, data: bytes, start: int, end: int) -> None:
        if data.startswith(b'{"type":"progress"', start):
            self.progress_count += 1
            if self.on_progress:
                self.on_progress(orjson.loads(data[start:end])["player"]["seq"])
        elif kind == _PING:
            self._send(_PONG, data[start:end])
        elif kind == _TEXT:
            self.on_text(data[start:end])

    def on_text(self, text: bytes) -> None:
        message = orjson.loads(text)
        assert message["type"] != "error", message
        if message["type"] == "game":
            self.seq = message["game"]["seq"]
            self.on_game(self.seq)
        if message["type"] == "game" or not self.token:
            self.greeted.set()

    def _send(self, kind: int, payload: bytes) -> None:
        self.transport.write(bytes([kind, 0x80 | len(payload), 0, 0, 0, 0]) + payload)
