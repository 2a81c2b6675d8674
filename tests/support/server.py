"""Running `duchess serve` and other commands as real processes."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress

import httpx

from . import web
from .needs import eventually
from .ports import free_port

# CI names the command of an installed wheel here, to race once on what users would get.
_INSTALLED = os.environ.get("DUCHESS_TEST_COMMAND")
DUCHESS = [_INSTALLED] if _INSTALLED else [sys.executable, "-m", "config.cli"]

# No limits, and no searching that nobody asked for.
QUIET = {"DUCHESS_LIMITS": "off", "DUCHESS_POOL_SIZE": "0", "DUCHESS_ANALYSE": "asked"}
REAL_SETTINGS = {"DJANGO_SETTINGS_MODULE": "config.settings"}
TEST_SETTINGS = REAL_SETTINGS if _INSTALLED else {"DJANGO_SETTINGS_MODULE": "tests.server_settings"}

# Restoring an old backup runs every migration, which takes minutes on cores that tests share.
_PATIENCE_S = 360

_http = web.Client(limits=httpx.Limits(max_keepalive_connections=0))


def clean_environment():
    ours = ("DUCHESS_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "PYTHONDONTWRITEBYTECODE")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)}


def run_duchess(*arguments, env=None, stdin=b"", command=DUCHESS):
    done = subprocess.run(
        [*command, *map(str, arguments)],
        env=clean_environment() | (env or {}),
        input=stdin,
        capture_output=True,
        timeout=_PATIENCE_S,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


class Server:
    """A `duchess serve` process. `template` is a migrated SQLite file to start from."""

    def __init__(
        self, folder, *, env=None, flags=(), address="127.0.0.1", template=None, command=DUCHESS
    ):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.flags, self.command = folder, flags, command
        self.port = free_port()
        self.url = f"http://{address}:{self.port}"
        self.env = {"DUCHESS_DATA_DIR": str(folder / "data"), **QUIET, **(env or {})}
        self.process, self.task_workers = None, []
        if template:
            (folder / "data").mkdir(mode=0o700)
            shutil.copy(template, folder / "data")

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def launch(self):
        self.process = self._spawn("serve", "--port", str(self.port), *self.flags)
        return self

    def launch_task_worker(self):
        self.task_workers.append(self._spawn("manage", "db_worker", "--interval", "0.25"))
        return self.task_workers[-1]

    def _spawn(self, *arguments):
        with (self.folder / "log").open("a") as log:
            return subprocess.Popen(
                [*self.command, *arguments],
                env=clean_environment() | self.env,
                cwd=self.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def start(self):
        return self.launch().wait_until_healthy()

    def wait_until_healthy(self):
        try:
            eventually(self.is_healthy, timeout=_PATIENCE_S)
        except BaseException:
            self.kill()
            raise
        return self

    def is_healthy(self):
        assert self.process.poll() is None, self.log
        with suppress(httpx.TransportError):
            return _http.get(f"{self.url}/healthz").status_code == 200

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(30)
        finally:
            self.kill()

    def kill(self):
        for process in (self.process, *self.task_workers):
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def manage(self, *arguments):
        return run_duchess("manage", *arguments, env=self.env, command=self.command)
