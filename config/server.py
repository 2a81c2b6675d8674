"""uvicorn, set up for many small websocket messages."""

import socket
from contextlib import suppress

import uvicorn
from uvicorn.supervisors import Multiprocess


def run(listener: socket.socket, workers: int) -> None:
    config = uvicorn.Config(
        "config.asgi:application",
        workers=workers,
        lifespan="on",
        log_config=None,
        access_log=False,
        server_header=False,
        backlog=4096,
        timeout_graceful_shutdown=10,
        # Frames from 4 KiB up to this get the protocol's error; larger ones close with 1009.
        ws_max_size=1024 * 1024 + 4096,
        # Compression would double an idle socket's memory, to save little on so small a message.
        ws_per_message_deflate=False,
    )
    if workers > 1:
        Multiprocess(config, sockets=[listener]).run()
        return
    server = uvicorn.Server(config)
    with suppress(KeyboardInterrupt):
        server.run(sockets=[listener])
    if not server.started:
        raise SystemExit(1)
