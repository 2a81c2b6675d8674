"""A Channels consumer with a low cost per message."""

import asyncio
from collections.abc import Callable, Collection
from typing import Any

import orjson
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.utils.translation import gettext

from api.common.codec import read_object
from games import clock
from games.engine.views import Json
from games.errors import Invalid, Refusal, TooLarge

MAX_FRAME_BYTES = 4096

# These are ASGI extensions that `duchess serve` provides. Each has a fallback for other servers.
OFFER = "duchess.offer"  # in the scope: `offer`, a non-blocking send, and `has_gone`
UNREAD = "duchess.unread"  # in the scope: `messages`, which `receive` has yet to return
RECEIVED = "duchess.received"  # in a message: when it arrived, if the race clock was running


class LeanConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """A consumer that reads its socket in one plain loop.

    Channels' own loop creates a task for every message, and switches threads to close old database
    connections. Here events come from a room instead, and `in_thread` closes connections.
    """

    offer: Callable[[bytes], bool]

    async def __call__(self, scope: Json, receive: Any, send: Any) -> None:
        self.scope, self.base_receive, self.base_send = scope, receive, send
        extensions = scope.get("extensions", {})
        extension = extensions.get(OFFER)
        self.offer = extension["offer"] if extension else lambda text: False
        self.has_gone: Callable[[], bool] = extension["has_gone"] if extension else lambda: False
        self.unread: Collection[Json] = (
            extensions[UNREAD]["messages"] if UNREAD in extensions else ()
        )
        # With its own task, the loop wakes for each message without resuming every router above it.
        await asyncio.create_task(self._read(receive))

    async def _read(self, receive: Any) -> None:
        try:
            while True:
                message = await receive()
                if message["type"] == "websocket.receive":
                    await self.websocket_receive(message)
                else:
                    await getattr(self, get_handler_name(message))(message)
        except (StopConsumer, OSError):  # ASGI: sending on a closed socket raises an OSError
            pass
        finally:
            self.clean_up()

    async def websocket_disconnect(self, message: Json) -> None:
        raise StopConsumer

    def clean_up(self) -> None:
        """Release the socket's resources. This is called however the socket ends."""

    async def send_message(self, message: Json | bytes) -> None:
        text = message if isinstance(message, bytes) else orjson.dumps(message)
        if not self.offer(text):
            await self.send(text.decode())

    async def send_pong(self) -> None:
        await self.send_message({"type": "pong", "server_time": clock.timestamp(clock.now())})

    async def send_error(self, refusal: Refusal, **extra: Any) -> None:
        error = {"type": "error", "code": refusal.code, "detail": str(refusal.detail)}
        await self.send_message(error | refusal.fields | extra)

    async def refuse(self, refusal: Refusal) -> None:
        """Send an error and then close, since a browser cannot see why a handshake failed."""
        await self.send_error(refusal)
        await self.close(4000 + refusal.status, refusal.code)


def read_frame(text: str | None) -> Json:
    if text is None:
        raise Invalid({"body": [gettext("Send text frames, not binary ones.")]})
    data = text.encode()
    if len(data) > MAX_FRAME_BYTES:
        raise TooLarge(gettext("The frame is over the limit of 4 KiB."))
    try:
        message = orjson.loads(data)
    except orjson.JSONDecodeError:
        message = None
    return message if type(message) is dict else read_object(text)  # this raises a clear error
