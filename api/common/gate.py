"""ASGI middleware that rejects large or slow requests before they use a thread or the disk."""

import asyncio
import re
from collections.abc import Awaitable, Callable

from asgiref.typing import (
    ASGIReceiveCallable,
    ASGIReceiveEvent,
    ASGISendCallable,
    HTTPScope,
)
from django.conf import settings
from django.http import HttpResponse
from django.utils import translation
from django.utils.translation import gettext

from games.engine.replay.document import MAX_REPLAY_BYTES
from games.errors import Invalid, RateLimited, Refusal, TooLarge, TooSlow, Unavailable
from games.infra.addresses import scope_address
from games.infra.languages import scope_language

from . import problems

MAX_HEADER_BYTES = 32 * 1024
MAX_BODY_BYTES = 64 * 1024
MAX_LARGE_UPLOADS = 4  # at once, for each worker

HttpApplication = Callable[[HTTPScope, ASGIReceiveCallable, ASGISendCallable], Awaitable[None]]


class RequestGate:
    def __init__(self, app: HttpApplication) -> None:
        self.app = app
        self._large_uploads: dict[int, str] = {}  # client addresses, by id(scope)

    async def __call__(
        self, scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        # This is for refusals that come before Django does, and so before the user is known.
        translation.activate(scope_language(scope))
        try:
            try:
                body = await self._read_body(scope, receive)
            except Refusal as refusal:
                return await refuse(send, refusal)
            if body is not None:
                await self._pass_on(scope, body, receive, send)
        finally:
            self._large_uploads.pop(id(scope), None)

    async def _read_body(self, scope: HTTPScope, receive: ASGIReceiveCallable) -> bytes | None:
        """Read the whole request body within the limits. Return None if the client disconnects."""
        address = len(scope["path"]) + len(scope.get("query_string", b""))
        if (
            address + sum(len(name) + len(value) for name, value in scope["headers"])
            > MAX_HEADER_BYTES
        ):
            raise TooLarge(gettext("The address and headers are over the limit of 32 KiB."))
        headers = dict(scope["headers"])
        promised = int(headers.get(b"content-length", 0))
        self._admit(scope, promised)

        body, wait_s = bytearray(), settings.WAITS.request_body * (6 if _is_replay(scope) else 1)
        try:
            async with asyncio.timeout(wait_s):
                while (message := await receive())["type"] == "http.request":
                    body += message.get("body", b"")
                    self._admit(scope, len(body))
                    if not message.get("more_body"):
                        break
                else:
                    return None
        except TimeoutError:
            raise TooSlow(
                gettext("The body did not arrive within %(seconds)s s.")
                % {"seconds": f"{wait_s:g}"}
            ) from None
        # Some servers lose the body of a request that offers to upgrade its connection.
        may_be_lost = b"upgrade" in headers and b"transfer-encoding" in headers and not body
        if len(body) < promised or may_be_lost:
            cause = gettext(
                "The body did not arrive. If the request has an Upgrade header, leave that out."
            )
            raise Invalid({"body": [cause]})
        return bytes(body)

    def _admit(self, scope: HTTPScope, size: int) -> None:
        """Raise if a request body is too large. A large replay takes an upload slot, if free."""
        if size <= MAX_BODY_BYTES:
            return
        if not _is_replay(scope) or size > MAX_REPLAY_BYTES:
            limit = "16 MiB" if _is_replay(scope) else "64 KiB"
            raise TooLarge(gettext("The body is over the limit of %(limit)s.") % {"limit": limit})
        if id(scope) in self._large_uploads:
            return
        address = scope_address(scope)
        if settings.LIMITS and address in self._large_uploads.values():
            raise RateLimited(gettext("This address is sending another large file."), 2)
        if len(self._large_uploads) >= MAX_LARGE_UPLOADS:
            raise Unavailable(
                gettext("The server is busy with other large files. Try again in a moment.")
            )
        self._large_uploads[id(scope)] = address

    async def _pass_on(
        self, scope: HTTPScope, body: bytes, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        # DRF ignores a chunked body, so set its length. Also treat every API body as JSON, even
        # though `curl -d` labels it as a form.
        known = {b"content-length": b"%d" % len(body)}
        if scope["path"].startswith("/api/"):
            known[b"content-type"] = b"application/json"
            scope["path"] = scope["path"].removesuffix("/")  # a trailing slash is optional
        scope["headers"] = [pair for pair in scope["headers"] if pair[0] not in known]
        scope["headers"] = [*scope["headers"], *known.items()]
        unread: list[ASGIReceiveEvent] = [
            {"type": "http.request", "body": body, "more_body": False}
        ]

        async def receive_again() -> ASGIReceiveEvent:
            return unread.pop() if unread else await receive()

        return await self.app(scope, receive_again, send)


def _is_replay(scope: HTTPScope) -> bool:
    return bool(re.fullmatch(r"/api/v1/replays/(verify|boards/\d+)/?", scope["path"]))


async def refuse(send: ASGISendCallable, refusal: Refusal) -> None:
    response = problems.problem_response(refusal)
    response["Access-Control-Allow-Origin"] = "*"
    response["Access-Control-Expose-Headers"] = "retry-after"
    await send_response(send, response)


async def send_response(send: ASGISendCallable, response: HttpResponse) -> None:
    """Send a complete response over ASGI, without Django's handler or a thread."""
    response["Content-Length"] = len(response.content)
    response["Content-Language"] = str(translation.get_language())
    headers = [(name.encode(), value.encode()) for name, value in response.items()]
    await send(
        {
            "type": "http.response.start",
            "status": response.status_code,
            "headers": headers,
            "trailers": False,
        }
    )
    await send({"type": "http.response.body", "body": response.content, "more_body": False})
