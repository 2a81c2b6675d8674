"""ASGI middleware that gives each address a fair share of a worker's requests."""

import asyncio
import re
from contextlib import AsyncExitStack

from asgiref.typing import ASGIReceiveCallable, ASGISendCallable, HTTPScope

from api.common.gate import HttpApplication, refuse, send_whole
from frontend.views.errors import crowded_page
from games.errors import RateLimited
from games.infra import metrics
from games.infra.addresses import scope_address
from games.infra.limits.shares import Share

# A client that asks again as soon as it is refused would otherwise keep the event loop busy.
_PAUSE_BEFORE_REFUSING_S = 1

RACE = "/api/v1/races/[^/]+"
MOVES = f"(POST {RACE}/moves|(GET|HEAD) /healthz)/?"
PASSWORDS = (
    "POST (/api/v1/(users|tokens|recover|me/(password|delete|recovery-codes))"
    "|/register|/sign-in|/recover|/admin/(login|password_change))/?"
)
SEARCHES = f"((GET|HEAD) {RACE}/hint|POST {RACE}/finish)/?"
_STREAMS = r"GET /api/v1/(replays|me/export|users/[^/]+/races[^/]*)/?"

# The first whose pattern matches a request's method and path has it. docs/api.md lists them. All
# but the downloads leave room for a class of 150 behind one address to ask at the same moment.
_SHARES = [
    (re.compile(pattern), share)
    for pattern, share in {
        MOVES: Share("moves", at_once=8, max_pending=450),
        PASSWORDS: Share("sign-ins", at_once=1, max_pending=160),
        SEARCHES: Share("hints", at_once=1, max_pending=160),
        _STREAMS: Share("downloads", at_once=2, max_pending=8),
        "(?s).*": Share("requests", at_once=4, max_pending=450),
    }.items()
]


class FairShare:
    """It goes behind the gate, so that a request whose body is slow holds no turn."""

    def __init__(self, app: HttpApplication) -> None:
        self.app = app

    async def __call__(
        self, scope: HTTPScope, receive: ASGIReceiveCallable, send: ASGISendCallable
    ) -> None:
        async with AsyncExitStack() as stack:
            try:
                await stack.enter_async_context(_share_for(scope).turn(scope_address(scope)))
            except RateLimited as refusal:
                metrics.REQUESTS_SHED.labels("address").inc()
                await asyncio.sleep(_PAUSE_BEFORE_REFUSING_S)
                if scope["method"] == "GET" and not scope["path"].startswith("/api/"):
                    return await send_whole(send, crowded_page())
                return await refuse(send, refusal)
            return await self.app(scope, receive, send)


def _share_for(scope: HTTPScope) -> Share:
    request_line = f"{scope['method']} {scope['path']}"
    return next(share for pattern, share in _SHARES if pattern.fullmatch(request_line))
