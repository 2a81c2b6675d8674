"""uvicorn's HTTP protocol, with timeouts for sending a request and for reading its response."""

import asyncio
import socket
from typing import Any

import h11
from django.conf import settings
from uvicorn.protocols.http.h11_impl import H11Protocol

from .stalled_readers import DropStalledReader


class HttpProtocol(DropStalledReader, H11Protocol):
    """An HTTP protocol that closes a connection whose request headers arrive too slowly.

    uvicorn's own timeout covers only silence between requests, and every byte resets it.
    """

    _deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        # Linux can buffer megabytes for a client that does not read, before asyncio would notice.
        line = transport.get_extra_info("socket")
        if hasattr(socket, "TCP_USER_TIMEOUT") and line.family != socket.AF_UNIX:
            stalled_ms = round(settings.WAITS.stalled_reader * 1000)
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, stalled_ms)
        self._await_request()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def on_response_complete(self) -> None:
        self._await_request()
        super().on_response_complete()

    def handle_websocket_upgrade(self, event: h11.Request) -> None:
        self._stop_waiting()
        super().handle_websocket_upgrade(event)

    def _await_request(self) -> None:
        self._stop_waiting()
        self._deadline = self.loop.call_later(
            settings.WAITS.request_head, self._close_if_no_request
        )

    def _stop_waiting(self) -> None:
        if self._deadline:
            self._deadline.cancel()

    def _close_if_no_request(self) -> None:
        # This also ends the body of a refused request, which would otherwise be read for ever.
        if self.cycle is None or self.cycle.response_complete:
            self.transport.close()
