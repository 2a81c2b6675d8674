"""HTTP requests with retries."""

import json
import logging
import uuid
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, asynccontextmanager
from datetime import datetime
from typing import Any

import httpx

from ..backoff import Backoff
from ..errors import ApiError, Unreachable
from .network import Network

logger = logging.getLogger("duchess_client")

_GATEWAY_FAULTS = (502, 503, 504)
_PROBLEM = "application/problem+json"
# If one of these requests succeeds but its answer is lost, the server refuses the retry.
_NOT_IDEMPOTENT = ("/users", "/me/password", "/me/delete", "/recover")


class AsyncTransport:
    def __init__(self, network: Network, url: str, token: str | None, patience: float) -> None:
        self.network = network
        self.url, self.token, self.patience = url.rstrip("/"), token, patience

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    async def close(self) -> None:
        await self.network.close()

    async def call(self, /, method: str, path: str, body: object = None, **query: Any) -> Any:
        """Make a request with `fetch`, and return its parsed JSON, or None for an empty body."""
        content = await self.fetch(method, path, body, **query)
        return json.loads(content) if content else None

    async def fetch(self, /, method: str, path: str, body: object = None, **query: Any) -> bytes:
        """Make a request, retrying temporary failures where that is safe, and return its body."""
        headers = {"Idempotency-Key": str(uuid.uuid4())}
        content = body if isinstance(body, bytes | None) else _encode(body)
        backoff, may_have_acted = Backoff(self.patience), False
        while True:
            response = None
            try:
                async with self._request(method, path, query, headers, content) as begun:
                    await self.network.read(begun)
                _raise_for_status(response := begun)
            except (httpx.TransportError, ApiError) as error:
                was_in_doubt = may_have_acted
                may_have_acted |= method != "GET" and _may_have_reached_server(error, response)
                if (may_have_acted and path in _NOT_IDEMPOTENT) or (
                    was_in_doubt and _is_refused_as_done(method, path, error)
                ):
                    raise Unreachable(
                        f"No answer came, so it may have been done: {error}"
                    ) from error
                await self.network.sleep(backoff.next_delay(error))
            else:
                if ignored := response.headers.get("Ignored-Fields"):
                    logger.warning("%s %s ignored: %s", method, path, ignored)
                return response.content

    async def pages(self, /, path: str, **query: Any) -> AsyncGenerator[Any, None]:
        """Yield every row of a paginated list."""
        while True:
            page = await self.call("GET", path, **query)
            for row in page["results"]:
                yield row
            if not page["next"]:
                return
            query["cursor"] = httpx.URL(page["next"]).params["cursor"]

    async def lines(self, /, path: str, **query: Any) -> AsyncGenerator[Any, None]:
        """Yield the objects of an NDJSON stream, each `id` only once even if it restarts."""
        given = set()
        async with aclosing(self.stream(path, query)) as items:
            async for item in items:
                if item["id"] not in given:
                    given.add(item["id"])
                    yield item

    async def stream(self, path: str, query: dict[str, Any]) -> AsyncGenerator[Any, None]:
        """Yield the objects of an NDJSON stream, requesting it again if it breaks.

        A retry uses the current contents of `query`, so the caller can update it to resume.
        """
        backoff = Backoff(self.patience)
        while True:
            asked = dict(query)
            try:
                async with (
                    self._request("GET", path, asked) as response,
                    aclosing(self.network.chunks(response)) as chunks,
                ):
                    if not response.is_success:
                        await self.network.read(response)
                    _raise_for_status(response)
                    # httpx's `iter_lines` would also split at characters that a seed may hold.
                    rest = b""
                    async for chunk in chunks:
                        *lines, rest = (rest + chunk).split(b"\n")
                        for line in lines:
                            yield json.loads(line)
                return
            except (httpx.TransportError, ApiError) as error:
                if query != asked:  # The stream made progress before it broke.
                    backoff = Backoff(self.patience)
                await self.network.sleep(backoff.next_delay(error))

    @asynccontextmanager
    async def _request(
        self,
        method: str,
        path: str,
        query: dict[str, Any],
        headers: dict[str, str] | None = None,
        content: bytes | None = None,
    ) -> AsyncIterator[httpx.Response]:
        response = await self.network.send(
            method,
            f"{self.url}/api/v1/{path.lstrip('/')}",
            params=_without_none(query),
            headers=self.headers | (headers or {}),
            content=content,
        )
        try:
            yield response
        finally:
            await self.network.release(response)


def _encode(body: object) -> bytes:
    return json.dumps(body, default=datetime.isoformat).encode()


def _may_have_reached_server(error: Exception, response: httpx.Response | None) -> bool:
    """Return whether the server may have carried out a request that failed.

    A gateway's error does not prove that the server did nothing.
    """
    if response is None:
        return not isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.PoolTimeout)
    is_ours = response.headers.get("Content-Type") == _PROBLEM
    return response.status_code in _GATEWAY_FAULTS and not is_ours


def _is_refused_as_done(method: str, path: str, error: Exception) -> bool:
    """Return whether this is the error that repeating a successful delete or leave would get."""
    code = error.code if isinstance(error, ApiError) else None
    if path.endswith("/leave"):
        return code in ("not_a_player", "forbidden")
    return method == "DELETE" and code in ("not_found", "unauthenticated")


def _without_none(query: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in query.items() if value is not None}


def _raise_for_status(response: httpx.Response) -> None:
    if response.is_success:
        return
    if response.headers.get("Content-Type") == _PROBLEM:
        raise ApiError(response.json())
    status = response.status_code
    code = "unavailable" if status in _GATEWAY_FAULTS else "unexpected_answer"
    detail = f"{response.url} answered {status}. Is that a Duchess Race server?"
    raise ApiError({"status": status, "code": code, "detail": detail})


class RouteGroup:
    """The base of the classes whose methods call the routes."""

    def __init__(self, transport: AsyncTransport) -> None:
        self._transport, self._call = transport, transport.call

    async def close(self) -> None:
        await self._transport.close()
