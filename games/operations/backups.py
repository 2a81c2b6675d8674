"""Backups: a zip of the keys and of the data as a SQLite file, whichever database it came from.

Since that file can be migrated, any later version can restore it, into either database.
"""

import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import F, Q

from games import clock
from games.deals.services import secret_seed
from games.engine.seeds import commitment
from games.infra import keyfiles
from games.infra.db import require_utf8
from games.models import Contest, Deal, PooledDeal, Race, Series, User

_ALIAS = "backup"
_DATABASE = "duchess.sqlite3"


class BackupError(Exception):
    pass


def back_up(target: Path) -> None:
    """Write a backup. It reads one snapshot and holds up no writer, so the site may be serving."""
    if target.exists():
        raise BackupError(f"{target} exists already. Choose another name.")
    if User._meta.db_table not in connection.introspection.table_names():
        raise BackupError("This database is empty. Check DUCHESS_DATA_DIR and DATABASE_URL.")
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        database, draft = Path(folder, _DATABASE), Path(folder, "backup.zip")
        _snapshot(database)
        draft.touch(mode=0o600)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.write(database, _DATABASE)
            for path in filter(Path.exists, _key_files()):
                archive.write(path, path.name)
        draft.rename(target)


def restore(source: Path) -> None:
    """Fill a database that has no users yet, and take on the backup's keys."""
    require_utf8()
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        database = Path(folder, _DATABASE)
        keys = _unpack(source, database)
        call_command("migrate", verbosity=0)
        if User.objects.exists():
            raise BackupError("This database already has users. Restore into an empty one.")
        with _attached(database):
            _retire_unplayed_seeds()
            _copy(_ALIAS, DEFAULT_DB_ALIAS)
    for path, secret in keys.items():
        keyfiles.replace(path, secret)


def _retire_unplayed_seeds() -> None:
    """Drop the backup's secret seeds, which the site may have dealt and revealed since."""
    PooledDeal.objects.using(_ALIAS).all().delete()
    now, races, deals = clock.now(), Race.objects.using(_ALIAS), Deal.objects.using(_ALIAS)
    # A daily deal is secret until its day is over, and then its lobbies lapse by themselves.
    lobbies = races.filter(status=Race.Status.WAITING, deal__sealed=True, day=None)
    contests = Contest.objects.using(_ALIAS).filter(finished_at=None, closes_at__gt=now)
    contests.filter(pk__in=races.filter(starts_at__isnull=False).values("contest")).update(
        closes_at=now
    )

    # Links that were sent for a later day must go on working.
    later = Q(races__in=lobbies.filter(scheduled_at__gt=now)) | Q(contest__in=contests)
    kept = list(deals.filter(later).distinct())
    for deal in kept:
        deal.seed, deal.line, deal.difficulty = secret_seed(), None, ""
        deal.commitment = commitment(deal.variant, deal.seed)
        deal.save()

    lobbies = lobbies.exclude(deal__in=kept)
    for series in Series.objects.using(_ALIAS).filter(races__in=lobbies):
        series.void += lobbies.filter(series=series).values_list("pk", flat=True)  # to deal it anew
        series.save()
    lobbies.update(status=Race.Status.CANCELLED, due=None, version=F("version") + 1)
    unplayed = deals.filter(sealed=True, day=None, contest=None)
    unplayed.exclude(races__status__in=Race.LIVE).update(sealed=False)


def _key_files() -> list[Path]:
    return [settings.SECRET_KEY_FILE, settings.SIGNING_KEY_FILE]


def _snapshot(database: Path) -> None:
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(database)])
        return
    with _attached(database), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        # Within one transaction, even a pooler keeps a cursor, so no table need fit in memory.
        connection.settings_dict["DISABLE_SERVER_SIDE_CURSORS"] = False
        _copy(DEFAULT_DB_ALIAS, _ALIAS)


def _unpack(source: Path, database: Path) -> dict[Path, bytes]:
    try:
        with zipfile.ZipFile(source) as archive:
            with archive.open(_DATABASE) as packed, database.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
            names = archive.namelist()
            return {path: archive.read(path.name) for path in _key_files() if path.name in names}
    except (zipfile.BadZipFile, KeyError, EOFError, zlib.error):
        raise BackupError(f"{source} is not a backup, or is cut off or damaged.") from None


@contextmanager
def _attached(database: Path) -> Iterator[None]:
    """Open a SQLite file as a second database, with this version's schema."""
    sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": database, "OPTIONS": {}}
    connections.settings[_ALIAS] = {**connection.settings_dict, **sqlite}
    try:
        loader = MigrationLoader(connections[_ALIAS])
        if loader.applied_migrations.keys() - loader.disk_migrations.keys():
            raise BackupError("The backup is from a newer version. Upgrade, then restore it.")
        call_command("migrate", database=_ALIAS, verbosity=0)
        yield
    finally:
        connections[_ALIAS].close()
        del connections[_ALIAS], connections.settings[_ALIAS]


def _copy(source: str, target: str) -> None:
    models, database = apps.get_models(include_auto_created=True), connections[target]
    tables = [model._meta.db_table for model in models]
    # Foreign keys are checked at the commit, so the order of tables does not matter.
    with transaction.atomic(using=target), database.cursor() as cursor:
        for statement in database.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        for model in models:
            rows = model._base_manager.using(source).order_by().iterator(chunk_size=500)
            while batch := list(islice(rows, 500)):
                model._base_manager.using(target).bulk_create(batch)
        for statement in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        if database.vendor == "postgresql":
            # Until autovacuum gets round to it, the planner would take the tables for empty.
            cursor.execute(f"ANALYZE {', '.join(map(database.ops.quote_name, tables))}")
