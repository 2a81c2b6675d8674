"""Django's ASGI handler, on a few kept threads and with a bounded queue.

The stock one starts a thread for each request, and changes threads twice for each middleware.
A rush would then start hundreds, which take the GIL and the database from every move.
"""

import asyncio
import os
import re
from collections.abc import Callable
from functools import partial
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.http import HttpResponseBase
from django.urls import set_script_prefix

from api.common.gate import refuse, send_whole
from frontend.views.errors import busy_page
from games.engine.views import Json
from games.errors import Unavailable
from games.infra import metrics
from games.infra.interpreter import in_turn
from games.infra.threads import Threads
from games.infra.vendor import is_sqlite

from .fair_share import MOVES, PASSWORDS, RACE, SEARCHES


class Lane:
    """Requests that wait for the same threads, and so can hold up only each other."""

    def __init__(
        self,
        name: str,
        requests: str,
        *,
        threads: int,
        most: int,
        takes_turns: bool = False,
        frees_gil: bool = False,
    ) -> None:
        self.name, self.most, self.in_hand = name, most, 0
        self.takes_turns = takes_turns  # only if its requests are short, but for known waits
        self.frees_gil = frees_gil  # for most of a request, so that another core can take it
        self.takes = re.compile(requests).fullmatch
        self.threads = Threads(f"http-{name}", threads)


# More would only take the GIL from moves, unless they spend their time waiting for a server.
_USUAL_THREADS = 2 if is_sqlite() else 4
# Each holds a connection while it hashes, and PostgreSQL's pool has 16.
_HASHING_THREADS = min(max(1, (os.cpu_count() or 1) // 2), 4)

# docs/deploying.md lists these. The first that takes a request's method and path has it.
LANES = [
    Lane("moves", MOVES, threads=8, most=2000),
    Lane("boards", f"(GET|HEAD) {RACE}/(game|boards/[^/]+)/?", threads=2, most=2000),
    Lane(
        "passwords",
        PASSWORDS,
        threads=_HASHING_THREADS,
        most=64 * _HASHING_THREADS,
        frees_gil=True,
    ),
    # These two may wait for a helper process.
    Lane("searches", SEARCHES, threads=3, most=128),
    Lane(
        "replays",
        r"\w+ /api/v1/(.*/replay(/.*)?|replays/verify/?)",
        threads=3,
        most=256,
        takes_turns=True,
    ),
    Lane(
        "tables",
        "(GET|HEAD) (/api/v1/users/[^/]+/.+|/players/[^/]+|(/api/v1)?/(daily|leaderboard))/?",
        threads=1,
        most=128,
        frees_gil=True,
    ),
    Lane("rest", "(?s).*", threads=_USUAL_THREADS, most=512, takes_turns=True),
]


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        lane = next(each for each in LANES if each.takes(f"{scope['method']} {scope['path']}"))
        if lane.in_hand >= lane.most:
            metrics.REQUESTS_SHED.labels(lane.name).inc()
            return await _refuse_as_busy(scope, send)
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return None
        # After the body, the only message left is that the client has gone.
        gone = asyncio.ensure_future(receive())
        try:
            respond: Callable[[], HttpResponseBase | None]
            respond = partial(self._respond, scope, body, gone)
            if lane.takes_turns:
                respond = in_turn(respond)
            lane.in_hand += 1
            try:
                response = await lane.threads.run(respond)
            finally:
                lane.in_hand -= 1
            if response is not None and response.streaming:
                await self._stream(response, send, gone)
            elif response is not None:
                await self.send_response(response, send)
        finally:
            gone.cancel()
            body.close()

    def _respond(
        self, scope: Json, body: IO[bytes], gone: asyncio.Future[Any]
    ) -> HttpResponseBase | None:
        if gone.done():
            return None
        set_script_prefix(get_script_prefix(scope))
        signals.request_started.send(sender=type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response = refusal if request is None else self.get_response(request)
        assert response is not None
        response.close()  # here, since it returns this thread's database connection
        return response

    async def _stream(
        self, response: HttpResponseBase, send: Any, gone: asyncio.Future[Any]
    ) -> None:
        sending = asyncio.ensure_future(self.send_response(response, send))
        try:
            await asyncio.wait([sending, gone], return_when=asyncio.FIRST_COMPLETED)
        finally:
            sending.cancel()
        if sending.done():
            sending.result()


async def _refuse_as_busy(scope: Json, send: Any) -> None:
    if scope["method"] == "GET" and not scope["path"].startswith("/api/v1/"):
        return await send_whole(send, busy_page())
    return await refuse(send, Unavailable("The server is busy. Try again in a moment."))
