from pathlib import Path

from games.operations.backups import restore

from . import backup


class Command(backup.Command):
    help = "Load a backup, zipped or not, into an empty database. Stop the server first."

    def act(self, file: Path) -> str:
        restore(file)
        return f"Restored {file}."
