"""Turns away bodies that are missing or oversized. Django would first spool them whole to disk."""

import orjson
from asgiref.typing import (
    ASGI3Application,
    ASGIReceiveCallable,
    ASGIReceiveEvent,
    ASGISendCallable,
    HTTPScope,
)

from games.engine.replay.document import MAX_REPLAY_BYTES
from games.errors import Invalid, Refusal, TooLarge

from . import problems

MAX_BODY_BYTES = 64 * 1024


class BodyGate:
    def __init__(self, app: ASGI3Application) -> None:
        self.app = app

    async def __call__(
        self, scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        is_replay = scope["path"].rstrip("/") == "/api/v1/replays/verify"
        limit = MAX_REPLAY_BYTES if is_replay else MAX_BODY_BYTES
        headers = dict(scope["headers"])
        promised = int(headers.get(b"content-length", 0))
        if promised > limit:
            return await _refuse(send, _too_large(limit))

        body = bytearray()
        while True:
            message = await receive()
            if message["type"] != "http.request":
                return None
            body += message.get("body", b"")
            if len(body) > limit:
                return await _refuse(send, _too_large(limit))
            if not message.get("more_body"):
                break
        # Some servers lose the body of a request that offers to upgrade its connection.
        may_be_lost = b"upgrade" in headers and b"transfer-encoding" in headers and not body
        if len(body) < promised or may_be_lost:
            cause = "The body did not arrive. If the request has an Upgrade header, leave that out."
            return await _refuse(send, Invalid({"body": [cause]}))

        # DRF ignores a chunked body, which has no length. And every API body is JSON, though
        # `curl -d` calls it a form.
        known = {b"content-length": b"%d" % len(body)}
        if scope["path"].startswith("/api/"):
            known[b"content-type"] = b"application/json"
        scope["headers"] = [pair for pair in scope["headers"] if pair[0] not in known]
        scope["headers"] = [*scope["headers"], *known.items()]
        unread: list[ASGIReceiveEvent] = [
            {"type": "http.request", "body": bytes(body), "more_body": False}
        ]

        async def receive_again() -> ASGIReceiveEvent:
            return unread.pop() if unread else await receive()

        return await self.app(scope, receive_again, send)


def _too_large(limit: int) -> TooLarge:
    size = "16 MiB" if limit == MAX_REPLAY_BYTES else "64 KiB"
    return TooLarge(f"The body is over the limit of {size}.")


async def _refuse(send: ASGISendCallable, refusal: Refusal) -> None:
    body = orjson.dumps(problems.problem(refusal))
    headers = [
        (b"content-type", problems.CONTENT_TYPE.encode()),
        (b"content-length", b"%d" % len(body)),
        (b"access-control-allow-origin", b"*"),
    ]
    await send(
        {
            "type": "http.response.start",
            "status": refusal.status,
            "headers": headers,
            "trailers": False,
        }
    )
    await send({"type": "http.response.body", "body": body, "more_body": False})
