from collections.abc import Sequence

from games import clock
from games.engine.views import Json
from games.errors import DealUsed
from games.models import Contest, Deal, Game, Race
from games.models.deals import CLOCK_MARGIN_S
from games.races.kinds import register
from games.races.policies import Try

from .news import post_news


@register
class ContestEntry(Try):
    kind = "contest"
    still_sealed_notice = "Others may still play this deal. It opens when its contest finishes."
    cannot_leave_notice = "Your game waits for you until its contest closes. There is no other."

    def reveal_ms(self, race: Race) -> int:
        """At the latest. The contest reveals the deal when it finishes."""
        longest_s = race.countdown_s + race.time_limit_s + CLOCK_MARGIN_S
        return clock.to_ms(_contest_of(race).closes_at) + longest_s * 1000

    def waits_after_outage_until(self, race: Race) -> int:
        return clock.to_ms(_contest_of(race).closes_at)

    def check_lending(self, deal: Deal) -> None:
        if deal.contest_id:
            raise DealUsed("This deal is played by entering its contest alone.")

    def on_news(self, race: Race) -> None:
        post_news(_contest_of(race))

    def describe(self, race: Race, games: Sequence[Game]) -> Json:
        return {"contest": race.contest_id}


def _contest_of(race: Race) -> Contest:
    assert race.contest is not None
    return race.contest
