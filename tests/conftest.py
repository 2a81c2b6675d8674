import os
import shutil
import signal
import socket
import threading

import pytest
import uvicorn
from asgiref.sync import async_to_sync
from django.db import connection
from django.utils import translation
from filelock import FileLock
from hypothesis import settings

from config.server import HTTP_PROTOCOL, WEBSOCKET_PROTOCOL
from games import clock
from games.infra.bus import get_bus
from games.races import play
from tests.support.clients import Client
from tests.support.line import Line
from tests.support.needs import eventually, lacking
from tests.support.server import TEST_SETTINGS, Server, run_duchess
from tests.support.stores import (
    Postgres,
    Redis,
    create_database,
    create_migrated_database,
    stores_are_installed,
)
from tests.support.typescript import install_client

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would the programs that tests stop with it.
signal.signal(signal.SIGINT, signal.default_int_handler)


_BRING_THEIR_OWN_STORES = {"postgres", "redis_server"}
_USE_A_STORE = {"server", "own_server", "site", "db", "transactional_db"}
# `make test` leaves these to `make test-slow`, but for the tests in `_NEVER_SLOW`.
_SLOW = (
    "tests/frontend/", "tests/releases/", "tests/survival/",
    "tests/config/test_operations", "tests/config/test_stores", "tests/config/test_restore",
    "tests/config/test_serve", "tests/config/test_proxy", "tests/games/test_migrations",
    "tests/config/test_doctor", "tests/config/test_recipes",
    "tests/api/common/test_limits", "tests/api/bots/", "tests/sdk/test_typescript",
)  # fmt: skip
_NEVER_SLOW = ("test_two_windows_race", "test_the_migrations_match_the_models")
_LONGEST_FIRST = (
    "tests/frontend/test_every_page", "tests/api/schemas/", "tests/releases/",
    "tests/survival/", "tests/config/", "tests/games/test_migrations",
    "tests/api/common/test_limits", "tests/api/analysis/", "tests/api/bots/", "tests/frontend/",
    "tests/sdk/", "tests/api/", "",
)  # fmt: skip


def pytest_collection_modifyitems(items):
    for item in items:
        needs = set(item.fixturenames)
        is_heavy = needs & {"browser", "release", "node_project", *_BRING_THEIR_OWN_STORES}
        if needs & _USE_A_STORE and not is_heavy:
            item.add_marker("store")
        if item.nodeid.startswith(_SLOW) and not item.name.startswith(_NEVER_SLOW):
            item.add_marker("slow")
    # So that no process is left with a long file when the others have finished.
    items.sort(key=lambda item: [*map(item.nodeid.startswith, _LONGEST_FIRST)].index(True))


def stack(create=create_migrated_database):
    """Return a new server's environment: SQLite, or PostgreSQL and Redis if they are configured."""
    if not os.environ.get("DATABASE_URL"):
        return TEST_SETTINGS
    database = create(os.environ["DATABASE_URL"])
    return TEST_SETTINGS | {"DATABASE_URL": database, "REDIS_URL": os.environ.get("REDIS_URL", "")}


@pytest.fixture(scope="session")
def template(tmp_path_factory, worker_id):
    """Return a migrated SQLite file for servers to copy, so that they need not migrate."""
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "template"  # one for all processes
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            done = run_duchess("manage", "migrate", env={"DUCHESS_DATA_DIR": str(folder)})
            assert done.returncode == 0, done.stderr
    return folder / "duchess.sqlite3"


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_modify_db_settings, request):
    """On SQLite, start pytest-django's database from the template too."""
    if connection.vendor == "sqlite":
        shutil.copy(request.getfixturevalue("template"), connection.settings_dict["TEST"]["NAME"])
    return connection.vendor == "sqlite"


@pytest.fixture(scope="session")
def node_project(tmp_path_factory, worker_id):
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "node-project"
    with FileLock(f"{folder}.lock"):
        if not (folder / "duchess-client.js").exists():
            install_client(folder)
    return folder


@pytest.fixture(scope="session")
def server(tmp_path_factory, template):
    """Start one server, shared by all the tests that leave it running."""
    env = stack() | {"DUCHESS_POOL_SIZE": "6"}
    flags = ["--workers", "2"] if env.get("REDIS_URL") else []
    folder = tmp_path_factory.mktemp("server")
    server = Server(folder, env=env, flags=flags, template=template).start()
    yield server
    server.stop()
    assert "Traceback" not in server.log, server.log


@pytest.fixture
def own_server(tmp_path, template):
    """Yield a factory of unstarted servers, which are killed after the test."""
    made = []

    def make(env=None, *, migrated=True, **options):
        env = (stack() if migrated else stack(create_database)) | (env or {})
        folder = tmp_path / f"server-{len(made)}"
        made.append(Server(folder, env=env, template=migrated and template, **options))
        return made[-1]

    yield make
    for server in made:
        if server.process:
            server.kill()


@pytest.fixture
def patchable_server(transactional_db, settings):
    """Serve the site from this process, so that a test can patch it, and yield its URL."""
    settings.WAITS = settings.WAITS._replace(outage_after=30)  # Busy cores are not an outage.
    get_bus.cache_clear()  # a new bus for a new event loop
    listener = socket.create_server(("127.0.0.1", 0))
    config = uvicorn.Config(
        "config.asgi:application", http=HTTP_PROTOCOL, ws=WEBSOCKET_PROTOCOL, log_config=None
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],))
    thread.start()
    eventually(lambda: server.started)
    yield f"http://127.0.0.1:{listener.getsockname()[1]}"
    server.should_exit = True
    thread.join()


def running(store):
    if not stores_are_installed():
        lacking("PostgreSQL and Redis", "apt-get install postgresql redis-server")
    with store() as started:
        yield started


@pytest.fixture(scope="session")
def postgres():
    yield from running(Postgres)


@pytest.fixture(scope="session")
def redis_server():
    yield from running(Redis)


@pytest.fixture
def cluster(postgres, redis_server):
    """Return the environment for servers that share a PostgreSQL and Redis that tests may stop."""
    return {"DATABASE_URL": create_migrated_database(postgres.url), "REDIS_URL": redis_server.url}


@pytest.fixture
def two_servers(own_server, cluster):
    servers = [
        own_server(env=cluster | {"DUCHESS_SECRET_KEY": "k" * 50}).launch() for _ in range(2)
    ]
    return [server.wait_until_healthy() for server in servers]


@pytest.fixture
def line(server):
    line = Line(server.port)
    yield line
    line.close()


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
    """Freeze this process's clock, and return an object that advances it."""
    frozen = FrozenClock()
    monkeypatch.setattr(clock, "now_ms", lambda: frozen.ms)
    return frozen


@pytest.fixture(autouse=True)
def _unset_clock():
    """Reset the race clock after each test, so that one test's clock cannot leak into the next."""
    yield
    clock.setting = None


@pytest.fixture
def services(transactional_db, frozen):
    """Set up a real database and a frozen clock, for calling services in this process."""
    get_bus.cache_clear()  # an earlier test may have tied it to an event loop
    yield
    async_to_sync(play.log.close)()


@pytest.fixture(autouse=True)
def _english():
    """Django's test client leaves a request's language active."""
    yield
    translation.deactivate()
