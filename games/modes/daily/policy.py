from collections.abc import Sequence

from games.engine.views import Json
from games.errors import DealUsed, Forbidden
from games.models import Deal, Game, Race
from games.races.kinds import Policy, register


@register
class DailyTry(Policy):
    """One player's only try at a deal that others share, and that stays sealed for them."""

    kind = "daily"
    still_sealed_notice = "Others may still play this daily deal. It opens at 00:16 UTC."

    def check_leave(self, race: Race, *, stay_host: bool) -> None:
        raise Forbidden("Your daily race waits for you until midnight UTC. There is no other.")

    def gives_hints(self, race: Race) -> bool:
        return False

    def reveal_ms(self, race: Race) -> int:
        return race.deal.reveal_ms

    def check_lending(self, deal: Deal) -> None:
        if deal.day:
            raise DealUsed("The daily deal is played through POST /api/v1/daily alone.")

    def describe(self, race: Race, games: Sequence[Game]) -> Json:
        return {"daily": race.day and race.day.isoformat()}
