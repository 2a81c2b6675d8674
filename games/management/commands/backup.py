from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from games.operations.backup_files import BackupError
from games.operations.backups import back_up


class Command(BaseCommand):
    requires_system_checks = ()  # System checks are slow: they import every view.
    help = "Write the database and the data directory's files to one zip file. Safe while serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> str:
        try:
            return self.act(file)
        except (BackupError, DatabaseError, ImproperlyConfigured, OSError) as error:
            raise CommandError(error) from None

    def act(self, file: Path) -> str:
        back_up(file)
        return f"Wrote {file}. It holds the keys and sealed seeds, so keep it private."
