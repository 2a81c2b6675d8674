from typing import Any

from games.infra.commands import DataCommand
from games.replays.keys import rotate_signing_key


class Command(DataCommand):
    help = "Sign new replays with a new key. Old ones still verify, and no restart is needed."

    def handle(self, *args: Any, **options: Any) -> str:
        return f"New replays are signed with key {rotate_signing_key()}."
