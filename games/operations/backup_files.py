"""Reading and restoring a backup's files.

A backup has the same layout as a data directory, so a copy of one can be restored too.
"""

import filecmp
import os
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from fnmatch import fnmatch
from itertools import count
from pathlib import Path

from django.conf import settings
from django.db import connection

from games.infra import keyfiles

from .progress import print_status

DATABASE = "duchess.sqlite3"
_SQLITE_SUFFIXES = ("", "-wal", "-shm", "-journal")
# The server's runtime files, and files that desktop systems add to folders.
_EXCLUDED = ("startup.lock", "keys.lock", "bus.sock*", ".DS_Store", "._*", "Thumbs.db")


class BackupError(Exception):
    pass


def files_to_back_up(folder: Path) -> Iterator[Path]:
    """Yield the keys and the operator's files, skipping databases and earlier backups."""
    is_sqlite = connection.vendor == "sqlite"
    in_use = Path(connection.settings_dict["NAME"]).name if is_sqlite else DATABASE
    databases = {name + suffix for name in (DATABASE, in_use) for suffix in _SQLITE_SUFFIXES}
    for parent, folders, names in os.walk(folder):
        folders[:] = [
            each for each in folders if not os.access(Path(parent, each, DATABASE), os.F_OK)
        ]
        for name in sorted(set(names) - databases):
            path = Path(parent, name)
            is_wanted = not any(fnmatch(name, pattern) for pattern in _EXCLUDED)
            if is_wanted and path.is_file() and not _is_backup(path):
                yield path


def open_backup(source: Path, scratch: Path) -> tuple[Path, Path]:
    """Unpack a backup, and return its folder and a scratch copy of its database."""
    folder = source if source.is_dir() else _unzip(source, scratch / "unzipped")
    if not any(folder.rglob(DATABASE)):  # The folder may hold the backup's zip file instead.
        zips = [path for path in folder.rglob("*") if path.is_file() and _is_backup(path)]
        folder = _unzip(_only(zips, source), scratch / "inner")
    found = list(folder.rglob(DATABASE))
    nearest = min((len(path.parts) for path in found), default=0)
    database = _only([path for path in found if len(path.parts) == nearest], source)
    take = shutil.move if database.is_relative_to(scratch) else shutil.copyfile
    for suffix in ("", "-wal"):  # In a copied data directory, the WAL has the latest changes.
        if (part := database.with_name(DATABASE + suffix)).exists():
            take(part, scratch / part.name)
    if (secret := database.with_name(settings.SECRET_KEY_FILE.name)).exists():
        shutil.copyfile(secret, scratch / secret.name)  # Migrations that re-sign sessions need it.
    return database.parent, scratch / DATABASE


def restore_files(folder: Path) -> None:
    """Copy a backup's files to the data directory.

    The keys are overwritten. Any other existing file that differs is renamed first.
    """
    for path in list(files_to_back_up(folder)):
        target = settings.DATA_DIR / path.relative_to(folder)
        if target in (settings.SECRET_KEY_FILE, settings.SIGNING_KEY_FILE):
            keyfiles.replace(target, path.read_bytes())
        elif not (target.is_file() and filecmp.cmp(path, target, shallow=False)):
            _set_aside(target)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, target)


def _set_aside(path: Path) -> None:
    if path.exists():
        names = (path.with_name(f"{path.name}.before-restore-{number}") for number in count(1))
        aside = path.rename(next(name for name in names if not name.exists()))
        print_status(f"The backup has another {path.name}. The one that was here is now {aside}.")


def _is_backup(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return any(name.endswith(DATABASE) for name in archive.namelist())
    except zipfile.BadZipFile:
        return False


def _only(candidates: list[Path], source: Path) -> Path:
    if not candidates:
        raise BackupError(f"{source} is not a backup: it has no {DATABASE}.")
    if len(candidates) > 1:
        raise BackupError(f"{source} holds {len(candidates)} backups. Name just one of them.")
    return candidates[0]


def _unzip(source: Path, folder: Path) -> Path:
    try:
        with zipfile.ZipFile(source) as archive:
            for member in archive.infolist():
                # PowerShell writes backslashes.
                member.filename = member.filename.replace("\\", "/")
                archive.extract(member, folder)
    except (zipfile.BadZipFile, EOFError, zlib.error):
        raise BackupError(
            f"{source} is not a backup, or is cut off or damaged. "
            "Name the zip file, or the folder that it was unzipped to."
        ) from None
    except RuntimeError:
        raise BackupError(
            f"{source} has a password, or a compression that cannot be read here. "
            "Unzip it, and name the folder."
        ) from None
    return folder
