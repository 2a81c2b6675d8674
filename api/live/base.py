"""A Channels consumer that costs little per message."""

from collections.abc import Sequence
from typing import Any

import orjson
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer

from games.engine.views import Json
from games.errors import Refusal

# An ASGI extension of our server's: several text frames in one write.
SEND_MANY = "websocket.send_many"


def encode(message: Json) -> str:
    return orjson.dumps(message).decode()


class LeanConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """Reads its socket in one plain loop.

    The stock loop makes a task for every message, and a thread hop to close old database
    connections. Here events come through a room instead, and `in_thread` tends connections.
    """

    async def __call__(self, scope: Json, receive: Any, send: Any) -> None:
        self.scope, self.base_send = scope, send
        try:
            while True:
                message = await receive()
                await getattr(self, get_handler_name(message))(message)
        except (StopConsumer, OSError):  # ASGI: sending on a closed socket raises an OSError
            pass
        finally:
            await self.clean_up()

    async def clean_up(self) -> None:
        """Runs however the socket ends."""

    async def send_texts(self, texts: Sequence[str]) -> None:
        if len(texts) > 1 and SEND_MANY in self.scope.get("extensions", ()):
            await self.base_send({"type": SEND_MANY, "texts": texts})
        else:
            for text in texts:
                await self.base_send({"type": "websocket.send", "text": text})

    async def send_message(self, message: Json) -> None:
        await self.base_send({"type": "websocket.send", "text": encode(message)})

    async def send_error(self, refusal: Refusal, **extra: Any) -> None:
        error = {"type": "error", "code": refusal.code, "detail": refusal.detail}
        await self.send_message(error | refusal.fields | extra)

    async def refuse(self, refusal: Refusal) -> None:
        """Say why before closing: a browser learns nothing from a refused handshake."""
        await self.send_error(refusal)
        await self.close(4000 + refusal.status, refusal.code)
        raise StopConsumer
