"""Database settings that ensure a commit is on disk before it returns."""

from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

_SQLITE_ENGINE = "games.infra.sqlite"
_SQLITE = {
    # A deferred transaction that later writes would fail at once instead of waiting for the lock.
    "transaction_mode": "IMMEDIATE",
    "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; "
    "PRAGMA wal_autocheckpoint=4000",
}
_KEPT_OPEN = {"CONN_MAX_AGE": None}  # SQLite has no pool, and opening costs more than a query
_POSTGRESQL = {
    "connect_timeout": 3,
    "tcp_user_timeout": 10_000,
    "keepalives_idle": 10,
    # The pool's backoff grows with each failed attempt. A short reconnect timeout resets it.
    "pool": {"min_size": 2, "max_size": 16, "timeout": 3, "reconnect_timeout": 2},
}


def database_settings(url: str, data_dir: Path, lock_wait_s: float) -> dict[str, Any]:
    sqlite = _SQLITE | {"timeout": lock_wait_s}
    if not url:
        name = data_dir / "duchess.sqlite3"
        return {
            "ENGINE": _SQLITE_ENGINE,
            "NAME": name,
            "OPTIONS": sqlite,
        } | _KEPT_OPEN
    scheme = url.partition("://")[0]
    if scheme not in ("sqlite", "postgres", "postgresql"):
        raise ImproperlyConfigured("DATABASE_URL must begin with postgresql:// or sqlite://.")
    database: dict[str, Any] = environ.Env.db_url_config(url)
    defaults = sqlite if scheme == "sqlite" else _POSTGRESQL
    database["OPTIONS"] = {**defaults, **database.get("OPTIONS", {})}
    if scheme == "sqlite":
        database |= {"ENGINE": _SQLITE_ENGINE, **_KEPT_OPEN}
    database["CONN_HEALTH_CHECKS"] = True
    database["DISABLE_SERVER_SIDE_CURSORS"] = True  # a pooler loses them between transactions
    return database
