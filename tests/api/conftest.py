import socket
import threading

import pytest
import uvicorn

from tests.support.needs import eventually


@pytest.fixture
def patchable_server(transactional_db):
    """The address of the site served from this process, so that a test can reach into it."""
    listener = socket.create_server(("127.0.0.1", 0))
    server = uvicorn.Server(uvicorn.Config("config.asgi:application", log_config=None))
    thread = threading.Thread(target=server.run, args=([listener],))
    thread.start()
    eventually(lambda: server.started)
    yield f"http://127.0.0.1:{listener.getsockname()[1]}"
    server.should_exit = True
    thread.join()
