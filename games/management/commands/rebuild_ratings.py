from typing import Any

from games.infra.commands import DataCommand
from games.ratings.services import rebuild


class Command(DataCommand):
    help = "Work out every rating again from the stored races. Safe while serving."

    def handle(self, *args: Any, **options: Any) -> str:
        races, players, corrected = rebuild()
        return f"Rated races: {races}, players: {players}, ratings corrected: {corrected}"
