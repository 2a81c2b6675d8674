"""Ports for servers that tests start.

A server binds its port seconds after it is chosen, and again after a restart. The system could
give it to someone else meanwhile, so each process has its own range, below the system's.
"""

import os
import random
import socket
from contextlib import suppress

_FIRST, _RANGE_SIZE, _RANGES = 20_000, 500, 25

_worker = os.environ.get("PYTEST_XDIST_WORKER")
_start = _FIRST + (int(_worker.removeprefix("gw")) + 1 if _worker else 0) % _RANGES * _RANGE_SIZE
_ports = list(range(_start, _start + _RANGE_SIZE))
random.SystemRandom().shuffle(_ports)  # so that two runs at once seldom want the same one


def free_port():
    for _ in range(_RANGE_SIZE):
        _ports.append(port := _ports.pop(0))
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise RuntimeError(f"Ports {min(_ports)} to {max(_ports)} are all in use.")
