"""Checks of the machine that the site runs on, and of its database."""

import ctypes
import shutil
import sys
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils.timesince import timesince

from games import clock
from games.models import Site
from games.replays.selectors import key_set

from .findings import Problem

_MIN_FREE_BYTES = 500e6
_MAX_BACKUP_AGE = timedelta(hours=36)
_TIME_ERROR = 5  # from adjtimex(2): the clock is not synchronized


def stored_keys() -> list[dict[str, Any]]:
    """Return the public keys in the database that the settings name, if a site has run on it."""
    if connection.vendor == "sqlite" and not Path(connection.settings_dict["NAME"]).exists():
        return []  # Connecting would create it.
    try:
        Site.objects.first()  # The later checks read it, so an old schema should fail here.
        return list(key_set()["keys"])
    except DatabaseError as error:
        raise Problem(
            f"The database cannot be read: {' '.join(str(error).split())}. Start it and the "
            "server, and give this command the server's settings."
        ) from None


def is_clock_adrift() -> bool:
    """Return whether the kernel says that no time service sets its clock. Only Linux says."""
    request = ctypes.create_string_buffer(1024)  # A zeroed `struct timex` only reads.
    return sys.platform == "linux" and int(ctypes.CDLL(None).adjtimex(request)) == _TIME_ERROR


def check_disk() -> str:
    free, database = shutil.disk_usage(settings.DATA_DIR).free, _database_bytes()
    # A backup needs room for a copy of the database, and for the zip file of that.
    needed = _MIN_FREE_BYTES + 2 * database
    found = (
        f"{_size(free)} is free at {settings.DATA_DIR}, and the database takes {_size(database)}."
    )
    if free < needed:
        raise Problem(
            f"Only {found} Make room for {_size(needed)}: keep fewer backups, or move them to "
            "another machine. When the disk is full, play stops."
        )
    return found


def check_backup() -> str:
    latest = Site.objects.values_list("backed_up_at", flat=True).first()
    advice = (
        "Run `duchess manage backup FOLDER` now. If you followed a recipe, the log of "
        "duchess-backup or of the backup service says why the nightly one failed."
    )
    if latest is None:
        raise Problem(f"This site has no backup on record. {advice}")
    age = timesince(latest, clock.now()).replace("\xa0", " ")
    if clock.now() - latest > _MAX_BACKUP_AGE:
        raise Problem(f"The last one was {age} ago. {advice}")
    return f"The last one was {age} ago."


def _database_bytes() -> int:
    if connection.vendor == "sqlite":
        return Path(connection.settings_dict["NAME"]).stat().st_size
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])


def _size(count: float) -> str:
    return f"{count / 1e9:,.1f} GB" if count >= 1e9 else f"{count / 1e6:,.0f} MB"
