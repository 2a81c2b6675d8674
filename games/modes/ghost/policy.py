from collections.abc import Sequence

from games.engine.views import Json
from games.models import Game, Race
from games.races.kinds import register
from games.races.policies import SoloRace


@register
class GhostPolicy(SoloRace):
    """A solo race, with no hints, against the record of a finished game."""

    kind = "ghost"
    details = "ghost_details"

    def gives_hints(self, race: Race) -> bool:
        return False

    def replay_terms(self, race: Race) -> Json:
        ghost = race.ghost_details
        return {"ghost": {"race": ghost.source_race_id, "user": ghost.source_user_id}}

    def describe(self, race: Race, games: Sequence[Game]) -> Json:
        return self.replay_terms(race) if self.owns(race) else {"ghost": None}
