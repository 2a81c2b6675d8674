from collections.abc import Sequence

from games import clock
from games.engine.views import Json
from games.errors import DealUsed
from games.models import Deal, Game, Race
from games.races.kinds import register
from games.races.policies import Try

from .results import list_results_of


@register
class DailyTry(Try):
    kind = "daily"
    still_sealed_notice = "Others may still play this daily deal. It opens at 00:16 UTC."
    cannot_leave_notice = "Your daily race waits for you until midnight UTC. There is no other."

    def on_finish(self, race: Race) -> None:
        list_results_of(race.host_id, race.games.all())

    def reveal_ms(self, race: Race) -> int:
        return race.deal.reveal_ms

    def waits_after_outage_until(self, race: Race) -> int:
        assert race.day is not None
        return clock.end_of(race.day)

    def check_lending(self, deal: Deal) -> None:
        if deal.day:
            raise DealUsed("The daily deal is played through POST /api/v1/daily alone.")

    def describe(self, race: Race, games: Sequence[Game]) -> Json:
        return {"daily": race.day and race.day.isoformat()}
