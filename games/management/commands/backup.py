from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from games.operations import backups
from games.operations.commands import BackupCommand


class Command(BackupCommand):
    help = "Write the database and the data directory's files to one zip file. Safe while serving."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="A new file, or a folder for a dated one.")
        parser.add_argument(
            "--keep", type=int, help="Then delete all but this many of the site's dated backups."
        )

    def handle(self, *args: Any, file: Path, keep: int | None, **options: Any) -> str:
        if keep is not None and keep < 1:
            raise CommandError("--keep must be 1 or more.")
        if keep and not file.is_dir():
            raise CommandError(f"--keep needs a folder, and {file} is not one.")
        target = backups.dated_name(file) if file.is_dir() else file
        backups.back_up(target)
        for path in backups.prune(target, keep) if keep else ():
            self.stderr.write(f"Deleted {path}.")
        return f"Wrote {target}. It holds the keys and sealed seeds, so keep it private."
