"""uvicorn, set up for many small websocket messages."""

import logging
import os
import socket
import tempfile
from contextlib import suppress
from typing import Any

import uvicorn
from django.conf import settings
from uvicorn.supervisors import Multiprocess

from games.infra import offload

from .tuning import tune_process

HTTP_PROTOCOL = "config.http:HttpProtocol"
WEBSOCKET_PROTOCOL = "config.websocket:WebSocketProtocol"


def worker() -> Any:
    """Set up a worker process, and return the ASGI application."""
    from .asgi import application

    offload.exit_with_parent()
    tune_process()
    logging.getLogger("uvicorn.error").addFilter(_is_worth_logging)
    return application


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """Filter out uvicorn's warning about HTTP/2 upgrade requests, which are routine."""
    return record.msg != "Unsupported upgrade request."


def run(listener: socket.socket, workers: int) -> None:
    config = uvicorn.Config(
        "config.server:worker",
        factory=True,
        # This is based on h11, because httptools drops the body of a request with `Upgrade: h2c`.
        http=HTTP_PROTOCOL,
        h11_max_incomplete_event_size=64 * 1024,  # below this, our own error is sent
        ws=WEBSOCKET_PROTOCOL,
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        timeout_worker_healthcheck=30,
        workers=workers,
        lifespan="on",
        log_config=None,
        access_log=False,
        server_header=False,
        backlog=4096,
        timeout_graceful_shutdown=10,
        ws_ping_interval=settings.WAITS.socket_ping,
        ws_ping_timeout=settings.WAITS.socket_ping,
        # Frames from 4 KiB up to this get the protocol's error; larger ones close with 1009.
        ws_max_size=1024 * 1024 + 4096,
        # Compression would double an idle socket's memory, to save little on so small a message.
        ws_per_message_deflate=False,
    )
    if workers > 1:
        offload.stop()  # each worker starts its own helpers
        with tempfile.TemporaryDirectory(prefix="duchess-metrics-") as folder:
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder  # where workers add up their counts
            Multiprocess(config, sockets=[listener]).run()
        return
    server = uvicorn.Server(config)
    with suppress(KeyboardInterrupt):
        server.run(sockets=[listener])
    if not server.started:
        raise SystemExit(1)
