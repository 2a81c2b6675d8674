"""ASGI middleware that limits how many requests Django's handler serves at once.

Django starts a thread and a database connection for each request. A burst would start hundreds,
which would compete with every move for the GIL and the database.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from contextvars import Context, copy_context
from typing import Any

from asgiref.sync import ThreadSensitiveContext
from django.urls import Resolver404, resolve
from django.utils.translation import gettext

from api.common.gate import HttpApplication, refuse, send_response
from frontend.views.errors import busy_page, crowded_page
from games.errors import RateLimited, Unavailable
from games.infra import metrics
from games.infra.addresses import scope_address
from games.infra.limits.lanes import Lane, lane_of
from games.infra.semaphores import PrioritySemaphore

# Without a pause, a client that retries at once would keep the event loop busy.
_PAUSE_BEFORE_429_S = 1


class LaneThreads:
    """A lane's threads, each of which serves one request at a time."""

    def __init__(self, lane: Lane) -> None:
        self.lane, self.pending = lane, 0
        self._semaphore = PrioritySemaphore(lane.threads)
        self._idle: list[Context] = []

    @asynccontextmanager
    async def borrow(self) -> AsyncIterator[Context]:
        """Wait for a free thread, and yield a context whose sync code runs on that thread."""
        if self.pending >= self.lane.max_pending:
            raise Unavailable(gettext("The server is busy. Try again in a moment."))
        self.pending += 1
        try:
            async with self._semaphore.slot():
                context = self._idle.pop() if self._idle else await _new_thread_context()
                try:
                    yield context.copy()
                finally:
                    self._idle.append(context)
        finally:
            self.pending -= 1


async def _new_thread_context() -> Context:
    """Return a context that stays inside a `ThreadSensitiveContext`, and so has its own thread.

    Django enters one for each request. Only the outermost counts, so the thread outlives requests.
    """

    async def enter() -> Context:
        await AsyncExitStack().enter_async_context(ThreadSensitiveContext())
        return copy_context()

    return await asyncio.create_task(enter(), context=Context())


class BoundRequests:
    """ASGI middleware that queues each request by address, and then for a thread of its lane.

    It runs after `RequestGate`, so that a request with a slow body holds no slot.
    """

    def __init__(self, app: HttpApplication) -> None:
        self.app = app
        self._threads: dict[Lane, LaneThreads] = {}

    def threads_of(self, lane: Lane) -> LaneThreads:
        if lane not in self._threads:
            self._threads[lane] = LaneThreads(lane)
        return self._threads[lane]

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        lane = scope["lane"] = lane_for(scope["method"], scope["path"])
        unread = [await receive()]  # `RequestGate` sends the body as one message
        disconnect, has_responded = asyncio.ensure_future(receive()), asyncio.Event()

        async def receive_again() -> Any:
            if unread:
                return unread.pop()
            # Django cancels a request when it hears of a disconnect. That cannot stop a view's
            # thread, but it could interrupt a move between storing it and announcing it.
            await has_responded.wait()
            return await disconnect

        async def send_without_thread(message: Any) -> None:
            has_responded.set()
            if message["type"] == "http.response.body":
                await thread.aclose()  # free the thread before a slow reader can hold it
            await send(message)

        try:
            async with lane.share.slot(scope_address(scope)), AsyncExitStack() as thread:
                context = await thread.enter_async_context(self.threads_of(lane).borrow())
                if not disconnect.done():
                    request: Any = self.app(scope, receive_again, send_without_thread)
                    await asyncio.create_task(request, context=context)
        except (RateLimited, Unavailable) as refusal:
            if not unread:  # the view had begun, so it is too late to refuse
                raise
            await _send_refusal(scope, send, refusal)
        finally:
            disconnect.cancel()


def lane_for(method: str, path: str) -> Lane:
    try:
        return lane_of(resolve(path).func, method)
    except Resolver404:
        return lane_of(None, method)


async def _send_refusal(scope: Any, send: Any, refusal: RateLimited | Unavailable) -> None:
    is_over_share = isinstance(refusal, RateLimited)
    metrics.REQUESTS_SHED.labels("address" if is_over_share else scope["lane"].name).inc()
    if is_over_share:
        await asyncio.sleep(_PAUSE_BEFORE_429_S)
    if scope["method"] == "GET" and not scope["path"].startswith("/api/"):
        await send_response(send, crowded_page() if is_over_share else busy_page())
    else:
        await refuse(send, refusal)
