"""HTTP, with retries."""

import json
import logging
import uuid
from collections.abc import Iterator
from datetime import datetime
from typing import Any

import httpx

from .backoff import Backoff
from .errors import ApiError, Unreachable

logger = logging.getLogger("duchess_client")

_GATEWAY_FAULTS = (502, 503, 504)
_PROBLEM = "application/problem+json"
_ONLY_ONCE = ("/users", "/me/password", "/me/delete")  # a second try would be refused


class Transport:
    def __init__(self, url: str, token: str | None, patience: float) -> None:
        self.url, self.token, self.patience = url.rstrip("/"), token, patience
        self._http = httpx.Client(base_url=f"{self.url}/api/v1", timeout=30)

    @property
    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def close(self) -> None:
        self._http.close()

    def call(self, method: str, path: str, body: object = None, **query: Any) -> Any:
        content = self.fetch(method, path, body, **query)
        return json.loads(content) if content else None

    def fetch(self, method: str, path: str, body: object = None, **query: Any) -> bytes:
        headers = self.headers | {"Idempotency-Key": str(uuid.uuid4())}
        content = body if isinstance(body, bytes | None) else _encode(body)
        backoff, may_have_acted = Backoff(self.patience), False
        while True:
            response = None
            try:
                response = self._http.request(
                    method, path, content=content, params=_given(query), headers=headers
                )
                _check(response)
            except (httpx.TransportError, ApiError) as error:
                was_in_doubt = may_have_acted
                may_have_acted |= _leaves_doubt(error, response)
                if (may_have_acted and path in _ONLY_ONCE) or (
                    was_in_doubt and _is_refused_as_done(method, path, error)
                ):
                    raise Unreachable(
                        f"No answer came, so it may have been done: {error}"
                    ) from error
                backoff.wait(error)
            else:
                if ignored := response.headers.get("Ignored-Fields"):
                    logger.warning("%s %s ignored: %s", method, path, ignored)
                return response.content

    def pages(self, path: str, **query: Any) -> Iterator[Any]:
        while True:
            page = self.call("GET", path, **query)
            yield from page["results"]
            if not page["next"]:
                return
            query["cursor"] = httpx.URL(page["next"]).params["cursor"]

    def lines(self, path: str, **query: Any) -> Iterator[Any]:
        """NDJSON objects with ids. A broken stream starts over, and passes over those given."""
        backoff, given = Backoff(self.patience), set()
        while True:
            try:
                with self._http.stream("GET", path, params=query, headers=self.headers) as response:
                    _check(response)
                    for item in map(json.loads, _split_lines(response.iter_bytes())):
                        if item["id"] not in given:
                            given.add(item["id"])
                            yield item
                return
            except (httpx.TransportError, ApiError) as error:
                backoff.wait(error)


def _encode(body: object) -> bytes:
    return json.dumps(body, default=datetime.isoformat).encode()


def _leaves_doubt(error: Exception, response: httpx.Response | None) -> bool:
    """Whether the server may have acted. A gateway's error does not say that it has not."""
    if response is None:
        return not isinstance(error, httpx.ConnectError | httpx.ConnectTimeout | httpx.PoolTimeout)
    is_ours = response.headers.get("Content-Type") == _PROBLEM
    return response.status_code in _GATEWAY_FAULTS and not is_ours


def _is_refused_as_done(method: str, path: str, error: Exception) -> bool:
    """Whether this is the refusal that a second revoking, or leaving, meets after the first."""
    code = error.code if isinstance(error, ApiError) else None
    if path.endswith("/leave"):
        return code in ("not_a_player", "forbidden")
    return method == "DELETE" and code in ("not_found", "unauthenticated")


def _given(query: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in query.items() if value is not None}


def _split_lines(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Only at line feeds: httpx's `iter_lines` also splits at characters that a seed may hold."""
    rest = b""
    for chunk in chunks:
        *lines, rest = (rest + chunk).split(b"\n")
        yield from lines


def _check(response: httpx.Response) -> None:
    if response.is_success:
        return
    response.read()
    if response.headers.get("Content-Type") == _PROBLEM:
        raise ApiError(response.json())
    status = response.status_code
    code = "unavailable" if status in _GATEWAY_FAULTS else "unexpected_answer"
    detail = f"{response.url} answered {status}. Is that a Duchess Race server?"
    raise ApiError({"status": status, "code": code, "detail": detail})
