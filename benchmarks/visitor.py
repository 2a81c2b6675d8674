"""A browser's traffic without the browser: its cookies, its cache, and its sockets."""

import asyncio
import gzip
import re
from collections.abc import Callable
from contextlib import suppress
from posixpath import dirname, normpath
from typing import Any, NamedTuple

import orjson

from .sockets import Socket

Json = dict[str, Any]

_ASSETS = re.compile(r'(?:src|href)="(/static/[^"]+\.(?:js|css|svg))"')
_IMPORTS = re.compile(r'^import .*?"(\.[^"]+)"', re.MULTILINE)
_CONNECTIONS = 6  # to one host, as browsers have

_imports_of: dict[str, list[str]] = {}


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes

    def text(self) -> str:
        is_packed = self.headers.get("content-encoding") == "gzip"
        return (gzip.decompress(self.body) if is_packed else self.body).decode()


class PageSocket(Socket):
    """Keeps the latest message of each type."""

    def __init__(self, path: str, headers: str) -> None:
        super().__init__("", None)
        self.path, self.headers = path, headers
        self.latest: dict[str, Json] = {}
        self.on_ack: Callable[[int], None] = lambda seq: None
        self._changed = asyncio.Event()

    def on_text(self, text: bytes) -> None:
        message = orjson.loads(text)
        self.latest[message["type"]] = message.get(message["type"], message)
        if "ack" in message:
            self.on_ack(message["ack"])
        self._changed.set()

    def connection_lost(self, error: Exception | None) -> None:
        self._changed.set()

    def say(self, **message: Any) -> None:
        if not self.transport.is_closing():
            self.send_text(orjson.dumps(message))

    async def until(self, kind: str, fits: Callable[[Json], object] = bool) -> Json:
        while not (kind in self.latest and fits(self.latest[kind])):
            if self.transport.is_closing():
                raise ConnectionError(self.latest.get("error"))
            self._changed.clear()
            await self._changed.wait()
        return self.latest[kind]


class Visitor:
    def __init__(self, port: int) -> None:
        self.port = port
        self.cookies: dict[str, str] = {}
        self.sockets: list[PageSocket] = []
        self._cache: dict[str, Answer] = {}
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []
        self._turn = asyncio.Semaphore(_CONNECTIONS)

    async def arrive(self) -> None:
        """Open the home page, and become a guest."""
        await self.open("/")
        await self.insist("POST", "/guest")

    async def open(self, path: str) -> str:
        """Leave the last page, and load this one with its scripts and styles. Returns its HTML."""
        self.close_sockets()
        seen: set[str] = set()

        async def load(addresses: list[str]) -> None:
            new = set(addresses) - seen
            seen.update(new)
            for imports in await asyncio.gather(*map(self._load_asset, new)):
                await load(imports)

        page = (await self.insist("GET", path)).text()
        await load(_ASSETS.findall(page))
        return page

    async def connect(self, path: str) -> PageSocket:
        socket = PageSocket(f"/ws/v1{path}", f"Origin: http://127.0.0.1\r\n{self._cookie_header}")
        await asyncio.get_running_loop().create_connection(lambda: socket, "127.0.0.1", self.port)
        self.sockets.append(socket)
        return socket

    async def api(self, method: str, path: str, **body: Any) -> Any:
        answer = await self.insist(method, f"/api/v1{path}", orjson.dumps(body) if body else b"")
        return orjson.loads(answer.body or b"null")

    async def insist(self, method: str, path: str, body: bytes = b"") -> Answer:
        while (answer := await self.request(method, path, body)).status == 503:
            wait_s = int(answer.headers["retry-after"])
            await asyncio.sleep(wait_s)
        assert answer.status < 400, (path, answer)
        return answer

    async def request(self, method: str, path: str, body: bytes = b"", more: str = "") -> Answer:
        head = (
            f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip\r\n{more}"
            f"{self._cookie_header}X-CSRFToken: {self.cookies.get('csrftoken', '')}\r\n"
            f"Content-Length: {len(body)}\r\n\r\n"
        )
        async with self._turn:
            while self._idle:
                with suppress(OSError, asyncio.IncompleteReadError):  # it was closed meanwhile
                    return await self._exchange(*self._idle.pop(), head.encode() + body)
            line = await asyncio.open_connection("127.0.0.1", self.port)
            return await self._exchange(*line, head.encode() + body)

    def close_sockets(self) -> None:
        while self.sockets:
            self.sockets.pop().transport.close()

    def close(self) -> None:
        self.close_sockets()
        while self._idle:
            self._idle.pop()[1].close()

    @property
    def _cookie_header(self) -> str:
        return f"Cookie: {'; '.join(f'{name}={value}' for name, value in self.cookies.items())}\r\n"

    async def _load_asset(self, path: str) -> list[str]:
        """Returns what it imports."""
        held = self._cache.get(path)
        if held is None:
            answer = await self.request("GET", path)
            if path not in _imports_of:
                found = _IMPORTS.findall(answer.text())
                _imports_of[path] = [normpath(f"{dirname(path)}/{each}") for each in found]
            self._cache[path] = answer._replace(body=b"")
        elif "immutable" not in held.headers["cache-control"]:
            await self.request("GET", path, more=f"If-None-Match: {held.headers['etag']}\r\n")
        return _imports_of[path]

    async def _exchange(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, request: bytes
    ) -> Answer:
        if reader.at_eof() or writer.is_closing():
            writer.close()
            raise ConnectionError
        writer.write(request)
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        pairs = [
            (name.lower(), value) for name, _, value in (each.partition(": ") for each in lines)
        ]
        for name, value in pairs:
            if name == "set-cookie":
                self.cookies.update([value.partition(";")[0].partition("=")[::2]])
        headers = dict(pairs)
        body = await reader.readexactly(int(headers.get("content-length", 0)))
        self._idle.append((reader, writer))
        return Answer(int(status.split()[1]), headers, body)


async def guests_of(port: int, count: int) -> list[Visitor]:
    visitors = [Visitor(port) for _ in range(count)]
    for visitor in visitors:
        await visitor.insist("GET", "/")
        await visitor.insist("POST", "/guest")
    return visitors
