from typing import Any

from games.infra.commands import DataCommand
from games.operations.cleanup import clean_up


class Command(DataCommand):
    help = "Remove old cancelled lobbies and guests who never played. Servers do this hourly."

    def handle(self, *args: Any, **options: Any) -> str:
        return "Removed " + ", ".join(f"{kind}: {count}" for kind, count in clean_up().items())
