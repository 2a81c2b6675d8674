"""A Channels consumer that costs little per message."""

import asyncio
from collections.abc import Callable, Collection
from typing import Any

import orjson
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer

from api.common.codec import read_object
from games import clock
from games.engine.views import Json
from games.errors import Invalid, Refusal, TooLarge

MAX_FRAME_BYTES = 4096

# Extensions of ASGI that `duchess serve` provides. Under another server, each falls back.
OFFER = "duchess.offer"  # in the scope: `offer` sends a frame if it need not wait; and `has_gone`
UNREAD = "duchess.unread"  # in the scope: `messages`, those that `receive` will give next
RECEIVED = "duchess.received"  # in a message: when it arrived, if the race clock was running


class LeanConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """Reads its socket in one plain loop.

    The stock loop makes a task for every message, and a thread hop to close old database
    connections, as does its disconnecting. Here events come through a room instead, and
    `in_thread` tends connections.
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
        # In a task of its own, each message wakes it without passing through every router above.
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
        """Runs however the socket ends."""

    async def send_message(self, message: Json | bytes) -> None:
        text = message if isinstance(message, bytes) else orjson.dumps(message)
        if not self.offer(text):
            await self.send(text.decode())

    async def send_pong(self) -> None:
        await self.send_message({"type": "pong", "server_time": clock.timestamp(clock.now())})

    async def send_error(self, refusal: Refusal, **extra: Any) -> None:
        error = {"type": "error", "code": refusal.code, "detail": refusal.detail}
        await self.send_message(error | refusal.fields | extra)

    async def refuse(self, refusal: Refusal) -> None:
        """Say why before closing: a browser learns nothing from a refused handshake."""
        await self.send_error(refusal)
        await self.close(4000 + refusal.status, refusal.code)


def read_frame(text: str | None) -> Json:
    if text is None:
        raise Invalid({"body": ["Send text frames, not binary ones."]})
    data = text.encode()
    if len(data) > MAX_FRAME_BYTES:
        raise TooLarge("The frame is over the limit of 4 KiB.")
    try:
        message = orjson.loads(data)
    except orjson.JSONDecodeError:
        message = None
    return message if type(message) is dict else read_object(text)  # which says what is wrong
