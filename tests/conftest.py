import pytest
from hypothesis import settings

from games import clock
from tests.support.clients import Client
from tests.support.server import Server

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for all the tests that leave it running."""
    server = Server(tmp_path_factory.mktemp("server")).start()
    yield server
    server.stop()
    assert "Traceback" not in server.log, server.log


@pytest.fixture
def own_server(tmp_path):
    """Makes servers, not yet started, for a test to treat as it likes."""
    made = []

    def make(**options):
        made.append(Server(tmp_path / f"server-{len(made)}", **options))
        return made[-1]

    yield make
    for server in made:
        if server.process:
            server.kill()


@pytest.fixture
def anyone(server):
    return Client(server.url)


@pytest.fixture
def ann(server):
    return Client.guest(server.url, "Ann")


@pytest.fixture
def bob(server):
    return Client.guest(server.url, "Bob")


class FrozenClock:
    ms = 1_800_000_000_000

    def advance(self, seconds):
        self.ms += round(seconds * 1000)


@pytest.fixture
def frozen(monkeypatch):
    """The in-process clock, moved by hand."""
    frozen = FrozenClock()
    monkeypatch.setattr(clock, "now_ms", lambda: frozen.ms)
    return frozen
