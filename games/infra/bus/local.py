"""The bus for a single worker. Commands publish to it through a socket in the data directory."""

import asyncio
import logging
import socket
from contextlib import closing, suppress
from pathlib import Path

import orjson

from .base import Bus, Message

logger = logging.getLogger(__name__)

_TIMEOUT_S = 2


class LocalBus(Bus):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path

    async def run(self) -> None:
        self._attach_to_loop()
        try:
            self._refuse_if_in_use()
            server = await asyncio.start_unix_server(self._receive, str(self._path))
        except OSError as error:  # in use, too long a path, or a file system with no sockets
            logger.info("Players will hear of commands' changes seconds late: %s", error)
            await asyncio.Event().wait()
        try:
            self._path.chmod(0o600)
            await asyncio.Event().wait()
        finally:
            server.close()
            self._path.unlink(missing_ok=True)

    def _refuse_if_in_use(self) -> None:
        """Raise `OSError` if another server has the socket, since asyncio would replace it."""
        with socket.socket(socket.AF_UNIX) as probe:
            probe.settimeout(_TIMEOUT_S)
            if probe.connect_ex(str(self._path)) == 0:
                raise OSError(f"another server listens on {self._path}")

    async def _receive(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        # A command that is killed as it sends leaves half a message.
        with closing(writer), suppress(OSError, orjson.JSONDecodeError):
            async with asyncio.timeout(_TIMEOUT_S):
                self.deliver(*orjson.loads(await reader.read()))

    def _send_to_servers(self, topic: str, message: Message) -> None:
        # With no server running, there is nobody to tell.
        with suppress(OSError), socket.socket(socket.AF_UNIX) as line:
            line.settimeout(_TIMEOUT_S)
            line.connect(str(self._path))
            line.sendall(orjson.dumps([topic, message]))
            line.shutdown(socket.SHUT_WR)
            line.recv(1)  # wait for delivery, which keeps messages in order
