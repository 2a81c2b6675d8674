from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from games.operations.backups import restore
from games.operations.commands import BackupCommand


class Command(BackupCommand):
    help = "Load a backup, zipped or not, into an empty database. Stop the server first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> str:
        restore(file)
        return f"Restored {file}."
