"""Backups: a zip of the data directory's files, with the database as a SQLite file.

Even PostgreSQL data is saved as SQLite. That file can be migrated, so any later version can restore
it into either database.
"""

import os
import shutil
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections, transaction
from django.db.migrations.loader import MigrationLoader

from games import clock
from games.infra.db import require_utf8
from games.infra.maintenance import restoring_backup
from games.models import Site, User

from .backup_files import DATABASE, BackupError, files_to_back_up, open_backup, restore_files
from .progress import Progress, migrate_with_progress, stage
from .redealing import retire_secret_seeds

_ALIAS = "backup"
_DATED_NAME = "duchess-%Y-%m-%d-%H%M%S.zip"
_DATED_PATTERN = "duchess-####-##-##-######.zip".replace("#", "[0-9]")
_DRAFT_PREFIX = "duchess-unfinished-"
_MAX_DRAFT_AGE_S = 12 * 60 * 60


def back_up(target: Path) -> None:
    """Write a backup. It reads a snapshot and blocks no writer, so the site can stay up."""
    if target.exists():
        raise BackupError(f"{target} exists already. Choose another name.")
    if User._meta.db_table not in connection.introspection.table_names():
        raise BackupError("This database is empty. Check DUCHESS_DATA_DIR and DATABASE_URL.")
    files = list(files_to_back_up(settings.DATA_DIR))
    with tempfile.TemporaryDirectory(prefix=_DRAFT_PREFIX, dir=target.parent) as folder:
        database, draft = Path(folder, DATABASE), Path(folder, "backup.zip")
        with stage("Taking a snapshot of the database") as progress:
            _snapshot(database, progress)
        with _attached(database):  # A site that is restored from this knows when it was made.
            identity = _record_backup(_ALIAS)
        draft.touch(mode=0o600)
        with (
            stage(f"Compressing it ({database.stat().st_size / 1e6:,.1f} MB)"),
            zipfile.ZipFile(
                draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
            ) as archive,
        ):
            archive.comment = identity.encode()
            archive.write(database, DATABASE)
            for path in files:
                archive.write(path, path.relative_to(settings.DATA_DIR))
        with draft.open("rb") as written:  # Older backups may be deleted on the strength of it.
            os.fsync(written.fileno())
        draft.rename(target)
    _record_backup(DEFAULT_DB_ALIAS)


def _record_backup(using: str) -> str:
    """Store the time of this backup, and return the site's identity if it has one."""
    # A database that is full, read-only or not yet upgraded is still worth backing up.
    with suppress(DatabaseError):
        Site.objects.using(using).update(backed_up_at=clock.now())
        return Site.objects.using(using).values_list("identity", flat=True).first() or ""
    return ""


def dated_name(folder: Path) -> Path:
    return folder / clock.now().strftime(_DATED_NAME)


def prune(newest: Path, keep: int) -> list[Path]:
    """Delete the site's oldest dated backups beside `newest` until `keep` are left. Return them.

    Another site's are spared, so that one which has lost its data cannot replace them with blanks.
    """
    identity, folder = _identity_of(newest), newest.parent
    others = sorted(set(folder.glob(_DATED_PATTERN)) - {newest}, reverse=True)
    own = [path for path in others if identity and _identity_of(path) == identity]
    for path in (deleted := own[keep - 1 :]):
        path.unlink()
    for draft in folder.glob(f"{_DRAFT_PREFIX}*"):  # A backup that is killed leaves one.
        if draft.stat().st_mtime < newest.stat().st_mtime - _MAX_DRAFT_AGE_S:
            shutil.rmtree(draft)
    return deleted


def _identity_of(backup: Path) -> bytes:
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(backup) as archive:
        return archive.comment
    return b""


def restore(source: Path) -> None:
    """Load a backup into a database that has no users, and restore its keys and other files."""
    require_utf8()
    if User._meta.db_table in connection.introspection.table_names() and User.objects.exists():
        raise BackupError(
            "This database already has users. Stop the server, and then move its data directory "
            "aside, or on PostgreSQL make an empty database."
        )
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
        with stage("Reading the backup"):
            folder, database = open_backup(source, Path(scratch))
        with _attached(database):
            _check_backup(source)
            # This comes first, since a migration of django-tasks-db reads the default database.
            migrate_with_progress("Preparing the database")
            migrate_with_progress("Bringing the backup up to this version", _ALIAS)
            retire_secret_seeds(_ALIAS)
            restoring_backup.send(sender=None, using=_ALIAS)
            # The data is committed last, so that a restore that fails can be run again.
            restore_files(folder)
            with stage("Loading the data") as progress:
                _copy(_ALIAS, DEFAULT_DB_ALIAS, progress)


def _check_backup(source: Path) -> None:
    try:
        loader = MigrationLoader(connections[_ALIAS])
    except DatabaseError:
        raise BackupError(f"The database in {source} is cut off or damaged.") from None
    if ("games", "0001_initial") not in loader.applied_migrations:
        raise BackupError(f"The database in {source} is empty, or is not Duchess Race's.")
    if loader.applied_migrations.keys() - loader.disk_migrations.keys():
        raise BackupError("The backup is from a newer version. Upgrade, then restore it.")


def _snapshot(database: Path, progress: Progress) -> None:
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(database)])
        return
    with _attached(database):
        call_command("migrate", database=_ALIAS, verbosity=0)
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            # Server-side cursors keep memory use low, and are safe with a pooler in one
            # transaction.
            connection.settings_dict["DISABLE_SERVER_SIDE_CURSORS"] = False
            _copy(DEFAULT_DB_ALIAS, _ALIAS, progress)


@contextmanager
def _attached(database: Path) -> Iterator[None]:
    """Make a SQLite file available as the Django database `_ALIAS` within the block."""
    sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": database, "OPTIONS": {}}
    connections.settings[_ALIAS] = {**connection.settings_dict, **sqlite}
    try:
        yield
    finally:
        connections[_ALIAS].close()
        del connections[_ALIAS], connections.settings[_ALIAS]


def _copy(source: str, target: str, progress: Progress) -> None:
    models, database = apps.get_models(include_auto_created=True), connections[target]
    tables = [model._meta.db_table for model in models]
    copied, total = 0, sum(model._base_manager.using(source).count() for model in models)
    # Foreign keys are checked at the commit, so the order of tables does not matter.
    with transaction.atomic(using=target), database.cursor() as cursor:
        for statement in database.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        for model in models:
            rows = model._base_manager.using(source).order_by().iterator(chunk_size=500)
            while batch := list(islice(rows, 500)):
                model._base_manager.using(target).bulk_create(batch)
                copied += len(batch)
                progress.detail = f"{copied:,} of {total:,} rows"
        for statement in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        if database.vendor == "postgresql":
            # Until autovacuum runs, the query planner would assume that the tables are empty.
            cursor.execute(f"ANALYZE {', '.join(map(database.ops.quote_name, tables))}")
