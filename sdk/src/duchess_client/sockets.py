"""A websocket that opens again whenever it is lost."""

import json
import time
from collections.abc import Callable
from contextlib import ExitStack

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from .backoff import Backoff
from .errors import ApiError
from .transport import Transport
from .types import Event

_PING_S = 5  # and as long again for the pong, before the line counts as dead


class ReconnectingSocket:
    """Its owner says what is due to be sent, takes each message, and forgets what a loss undoes."""

    def __init__(
        self,
        transport: Transport,
        path: str,
        *,
        send_due: Callable[[Callable[[Event], None]], None],
        take: Callable[[Event], None],
        on_close: Callable[[], None],
    ) -> None:
        self._transport = transport
        self._url = f"{transport.url.replace('http', 'ws', 1)}/ws/v1{path}"
        self._send_due, self._take, self._on_close = send_due, take, on_close
        self._socket: ClientConnection | None = None
        self._closer = ExitStack()
        self.renew_patience()

    def renew_patience(self) -> None:
        self._backoff = Backoff(self._transport.patience)

    def close(self) -> None:
        self._closer.close()
        self._socket = None
        self._on_close()

    def flush(self) -> ClientConnection:
        """Connect if need be, and send what is due."""
        while True:
            try:
                socket = self._socket or self._open()
                self._send_due(self._send)
            except (OSError, WebSocketException) as error:
                self._wait_after(error)
            else:
                return socket

    def next_event(self, timeout: float | None) -> Event | None:
        deadline = None if timeout is None else time.monotonic() + timeout
        while True:
            socket = self.flush()
            try:
                try:
                    text = socket.recv(deadline and max(deadline - time.monotonic(), 0))
                except TimeoutError:
                    return None
                event: Event = json.loads(text)
                self._take(event)
            except (OSError, WebSocketException, ApiError) as error:
                self._wait_after(error)
            else:
                return event

    def _send(self, message: Event) -> None:
        assert self._socket is not None
        self._socket.send(json.dumps(message))

    def _wait_after(self, error: Exception) -> None:
        # A new connection also leaves behind the refusals of whatever was sent after this one.
        self.close()
        self._backoff.wait(error)

    def _open(self) -> ClientConnection:
        opening = connect(
            self._url,
            additional_headers=self._transport.headers,
            ping_interval=_PING_S,
            ping_timeout=_PING_S,
            close_timeout=1,
            max_queue=None,  # a full queue would hold up pongs while the caller thinks
        )
        self._socket = self._closer.enter_context(opening)
        return self._socket
