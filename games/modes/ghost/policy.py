from collections.abc import Sequence

from games.engine.views import Json
from games.errors import Forbidden
from games.models import Game, Race
from games.races.kinds import Policy, register


@register
class GhostRace(Policy):
    """One player, unaided, against the record of a finished game."""

    kind = "ghost"

    def check_leave(self, race: Race, *, stay_host: bool) -> None:
        if stay_host:
            raise Forbidden("Nobody else can take the seat in a practice or ghost race.")

    def gives_hints(self, race: Race) -> bool:
        return False

    def describe(self, race: Race, games: Sequence[Game]) -> Json:
        return {"ghost": race.ghost}
