"""The servers under load, and what they use of the machine."""

import asyncio
import json
import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil

from tests.support.needs import eventually
from tests.support.releases import Release
from tests.support.server import DUCHESS, Server, clean_environment
from tests.support.stores import Postgres, Redis

Races = list[tuple[str, list[str]]]
WINNABLE = {"DUCHESS_POOL_SIZE": "40"}


class Target:
    def __init__(
        self, folder: Path, env: dict[str, str] | None = None, workers: int = 1, release: str = ""
    ) -> None:
        command = Release(release).install().command if release else DUCHESS
        self.server = Server(folder, env=env, flags=["--workers", str(workers)], command=command)
        self.port: int = self.server.port
        self.pids: list[int] = []

    def seed(self, count: int, seats: int = 2, played: int = 0, finished: int = 0) -> Races:
        races: Races = self.store("races", count, seats, played, finished)
        return races

    def store(self, what: str, *numbers: int) -> Any:
        """Call a function of `benchmarks.seed` on this server's database."""
        command = [sys.executable, "-m", "benchmarks.seed", what, *map(str, numbers)]
        return json.loads(subprocess.check_output(command, env=self.environment))

    @property
    def environment(self) -> dict[str, str]:
        return {**clean_environment(), **self.server.env}

    def cpu_seconds(self, *, helpers_only: bool = False) -> float:
        """Of the server and its stores, with their children living and dead."""
        total = 0.0
        for root in map(psutil.Process, self.pids):
            for process in (root, *root.children(recursive=True)):
                with suppress(psutil.NoSuchProcess):
                    if not helpers_only or process.nice() > root.nice():
                        total += sum(process.cpu_times()[:4])
        return total

    async def until_deals_are_stocked(self) -> None:
        while True:
            before = self.cpu_seconds(helpers_only=True)
            await asyncio.sleep(1.5)
            if self.cpu_seconds(helpers_only=True) - before < 0.05:
                return

    def memory_kib(self) -> float:
        return psutil.Process(self.pids[0]).memory_info().rss / 1024


@contextmanager
def product(
    stores: Sequence[Postgres | Redis] = (), env: dict[str, str] | None = None, release: str = ""
) -> Iterator[Target]:
    """Serve today's code, or the release at that commit.

    With `WORKERS=2` in the environment, it has that many workers on PostgreSQL and Redis.
    """
    with ExitStack() as stack:
        workers = int(os.environ.get("WORKERS", 1))
        if workers > 1 and not stores:
            stores = [stack.enter_context(Postgres()), stack.enter_context(Redis())]
        urls = dict(zip(["DATABASE_URL", "REDIS_URL"], [each.url for each in stores], strict=False))
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        target = Target(folder, urls | (env or {}), workers, release)
        target.server.start()
        stack.callback(target.server.stop)
        target.pids = [each.process.pid for each in (target.server, *stores)]
        yield target


@contextmanager
def bare_asgi() -> Iterator[Target]:
    with tempfile.TemporaryDirectory() as folder:
        target = Target(Path(folder))
        command = (
            f"uvicorn --port {target.port} --lifespan off --log-level error "
            "--ws-per-message-deflate false benchmarks.bare:application"
        )
        process = subprocess.Popen([sys.executable, "-m", *command.split()], env=target.environment)
        target.pids = [process.pid]
        try:
            eventually(lambda: _is_listening(target.port), timeout=60)
            yield target
        finally:
            process.kill()
            process.wait()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
