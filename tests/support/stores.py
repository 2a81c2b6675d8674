"""Throwaway PostgreSQL and Redis servers on loopback."""

import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import psycopg
import redis

from .needs import eventually
from .ports import free_port
from .server import run_duchess


def postgres_bin():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = debian[-1] if debian else shutil.which("initdb")
    return initdb and Path(initdb).resolve().parent


def stores_are_installed():
    return bool(postgres_bin() and shutil.which("redis-server"))


def create_database(admin_url, options=""):
    """Create a database on the same server, and return its URL."""
    name = f"test_{secrets.token_hex(6)}"
    run_sql(admin_url, f"CREATE DATABASE {name} {options}")
    return f"{admin_url.rpartition('/')[0]}/{name}"


def create_migrated_database(admin_url):
    """Create a database as a copy of a migrated template, and return its URL."""
    return create_database(admin_url, f"TEMPLATE {_template_on(admin_url)}")


@cache
def _template_on(admin_url):
    url = create_database(admin_url)
    with tempfile.TemporaryDirectory() as folder:
        done = run_duchess(
            "manage",
            "migrate",
            "--skip-checks",
            env={"DATABASE_URL": url, "DUCHESS_DATA_DIR": folder},
        )
    assert done.returncode == 0, done.stderr
    return url.rpartition("/")[2]


def run_sql(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


class Store:
    stop_signal = signal.SIGTERM

    def __init__(self):
        self.port, self.folder = free_port(), Path(tempfile.mkdtemp(prefix="duchess-store-"))
        self.options = {
            "cwd": self.folder,
            "stdout": subprocess.DEVNULL,
            "stderr": subprocess.STDOUT,
        }

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def leave_root(self):
        """Run as the postgres user if we are root, since PostgreSQL and PgBouncer refuse root."""
        if os.geteuid() == 0:
            shutil.chown(self.folder, "postgres")
            self.options["user"] = "postgres"

    def start(self):
        self.process = subprocess.Popen(self.command, **self.options)
        eventually(self.answers, timeout=60)
        return self

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait(60)


class Postgres(Store):
    stop_signal = signal.SIGINT  # does not wait for clients to leave

    def __init__(self):
        super().__init__()
        self.leave_root()
        setup = ["-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run([postgres_bin() / "initdb", *setup], check=True, **self.options)
        self.command = [postgres_bin() / "postgres", "-D", "data", "-h", "127.0.0.1", "-k", ""]
        # Four test processes each run two workers and more servers, of up to 20 connections each.
        self.command += ["-p", str(self.port), "-c", "max_connections=400"]
        self.url = f"postgresql://postgres@127.0.0.1:{self.port}/postgres"

    def answers(self):
        with suppress(psycopg.OperationalError):
            run_sql(self.url, "SELECT 1")
            return True


class PgBouncer(Store):
    """A PgBouncer in transaction mode, with default settings otherwise."""

    def __init__(self, postgres, user):
        super().__init__()
        (self.folder / "users").write_text(f'"{user}" ""\n')
        (self.folder / "ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = trust\nauth_file = users\npool_mode = transaction\n"
        )
        self.leave_root()
        self.command = [self.program(), "ini"]
        self.url = f"postgresql://{user}@127.0.0.1:{self.port}"

    @staticmethod
    def program():
        return shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")

    def answers(self):
        with suppress(psycopg.OperationalError):
            return run_sql(f"{self.url}/postgres", "SELECT 1")


class Redis(Store):
    def __init__(self):
        super().__init__()
        self.command = [
            "redis-server",
            "--bind",
            "127.0.0.1",
            "--port",
            str(self.port),
            "--save",
            "",
        ]
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def answers(self):
        with suppress(redis.ConnectionError), redis.Redis.from_url(self.url) as client:
            return client.ping()


if __name__ == "__main__":
    # python -m tests.support.stores COMMAND...: run a command with both, named in its environment.
    import sys

    with Postgres() as database, Redis() as events:
        stack = {"DATABASE_URL": database.url, "REDIS_URL": events.url}
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | stack))
