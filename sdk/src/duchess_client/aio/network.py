"""The client's I/O, in an asyncio and a blocking version.

No other part of the client needs to know whether there is an event loop.
"""

import asyncio
import time
from collections.abc import AsyncGenerator
from contextlib import ExitStack
from typing import Any, Protocol

import httpx
from websockets.asyncio import client as async_websockets
from websockets.sync import client as blocking_websockets

_HTTP_TIMEOUT_S = 30
_SOCKET_OPTIONS: dict[str, Any] = {
    "ping_interval": 5,
    "ping_timeout": 5,
    "close_timeout": 1,
    "max_queue": None,  # A full queue would delay pongs while the caller is busy.
}


class Socket(Protocol):
    async def send(self, text: str) -> None: ...

    async def receive(self, wait_s: float | None) -> str | bytes:
        """Return the next message, or raise `TimeoutError` after `wait_s` seconds."""

    async def close(self) -> None: ...


class Network(Protocol):
    async def sleep(self, seconds: float) -> None: ...

    async def send(self, method: str, url: str, **options: Any) -> httpx.Response:
        """Send a request, and return once the headers arrive. Call `release` afterwards."""

    def chunks(self, response: httpx.Response) -> AsyncGenerator[bytes, None]: ...

    async def read(self, response: httpx.Response) -> bytes: ...

    async def release(self, response: httpx.Response) -> None: ...

    async def open_socket(self, url: str, headers: dict[str, str]) -> Socket: ...

    async def close(self) -> None: ...


class AsyncNetwork:
    def __init__(self) -> None:
        self._http = httpx.AsyncClient(timeout=_HTTP_TIMEOUT_S)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def send(self, method: str, url: str, **options: Any) -> httpx.Response:
        return await self._http.send(self._http.build_request(method, url, **options), stream=True)

    async def chunks(self, response: httpx.Response) -> AsyncGenerator[bytes, None]:
        async for chunk in response.aiter_bytes():
            yield chunk

    async def read(self, response: httpx.Response) -> bytes:
        return await response.aread()

    async def release(self, response: httpx.Response) -> None:
        await response.aclose()

    async def open_socket(self, url: str, headers: dict[str, str]) -> Socket:
        opening = async_websockets.connect(url, additional_headers=headers, **_SOCKET_OPTIONS)
        return _AsyncSocket(await opening)

    async def close(self) -> None:
        await self._http.aclose()


class _AsyncSocket:
    def __init__(self, connection: async_websockets.ClientConnection) -> None:
        self._connection = connection

    async def send(self, text: str) -> None:
        await self._connection.send(text)

    async def receive(self, wait_s: float | None) -> str | bytes:
        async with asyncio.timeout(wait_s):
            return await self._connection.recv()

    async def close(self) -> None:
        await self._connection.close()


class BlockingNetwork:
    """A `Network` whose coroutines block and never suspend, so they need no event loop."""

    def __init__(self) -> None:
        self._http = httpx.Client(timeout=_HTTP_TIMEOUT_S)

    async def sleep(self, seconds: float) -> None:
        time.sleep(seconds)  # noqa: ASYNC251

    async def send(self, method: str, url: str, **options: Any) -> httpx.Response:
        return self._http.send(self._http.build_request(method, url, **options), stream=True)

    async def chunks(self, response: httpx.Response) -> AsyncGenerator[bytes, None]:
        for chunk in response.iter_bytes():
            yield chunk

    async def read(self, response: httpx.Response) -> bytes:
        return response.read()

    async def release(self, response: httpx.Response) -> None:
        response.close()

    async def open_socket(self, url: str, headers: dict[str, str]) -> Socket:
        return _BlockingSocket(url, headers)

    async def close(self) -> None:
        self._http.close()


class _BlockingSocket:
    def __init__(self, url: str, headers: dict[str, str]) -> None:
        self._closer = ExitStack()
        self._connection: blocking_websockets.ClientConnection = self._closer.enter_context(
            blocking_websockets.connect(url, additional_headers=headers, **_SOCKET_OPTIONS)
        )

    async def send(self, text: str) -> None:
        self._connection.send(text)

    async def receive(self, wait_s: float | None) -> str | bytes:
        return self._connection.recv(wait_s)

    async def close(self) -> None:
        self._closer.close()
