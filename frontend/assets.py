"""Static files, answered from memory. A page asks for dozens, and Django takes ms over each."""

from collections.abc import Awaitable, Callable
from typing import Any

from asgiref.typing import ASGIReceiveCallable, ASGISendCallable, HTTPScope
from django.conf import settings

_KEPT_IN_A_304 = (b"etag", b"cache-control", b"vary")


class RememberAssets:
    """Keeps Django's first whole answer for each file. The files do not change while it serves."""

    def __init__(
        self, app: Callable[[HTTPScope, ASGIReceiveCallable, ASGISendCallable], Awaitable[None]]
    ) -> None:
        self.app = app
        self._answers: dict[tuple[str, str, bool], list[Any]] = {}

    async def __call__(
        self, scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        is_asset = scope["method"] == "GET" and scope["path"].startswith("/static/")
        if settings.DEBUG or not is_asset or b"range" in (asked := dict(scope["headers"])):
            return await self.app(scope, receive, send)

        key = scope["scheme"], scope["path"], b"gzip" in asked.get(b"accept-encoding", b"")
        if answer := self._answers.get(key):
            for message in _unless_held(answer, asked.get(b"if-none-match")):
                await send(message)
            return None

        sent: list[Any] = []

        async def send_and_note(message: Any) -> None:
            sent.append(message)
            if sent[0]["status"] == 200 and len(sent) > 1 and not message.get("more_body"):
                self._answers[key] = sent
            await send(message)

        return await self.app(scope, receive, send_and_note)


def _unless_held(answer: list[Any], held_etag: bytes | None) -> list[Any]:
    headers = {name.lower(): value for name, value in answer[0]["headers"]}
    if held_etag is None or held_etag != headers.get(b"etag"):
        return answer
    kept = [(name, headers[name]) for name in _KEPT_IN_A_304 if name in headers]
    return [answer[0] | {"status": 304, "headers": kept}, {"type": "http.response.body"}]
