from collections.abc import Sequence

from django.utils.translation import gettext_lazy

from games import clock
from games.engine.views import Json
from games.models import Game, Race
from games.races.kinds import register
from games.races.policies import SoloAttempt, SoloRace

from .models import reveal_ms
from .results import list_results_of


@register
class DailyPolicy(SoloAttempt):
    kind = "daily"
    details = "daily_attempt"
    reserved_deal_error = gettext_lazy("The daily deal is played through POST /api/v1/daily alone.")
    still_sealed_error = gettext_lazy(
        "Others may still play this daily deal. It opens at 00:16 UTC."
    )
    cannot_leave_error = gettext_lazy(
        "Your daily race waits for you until midnight UTC. There is no other."
    )

    def on_finish(self, race: Race) -> None:
        list_results_of(race.host_id, race.games.all())

    def reveal_ms(self, race: Race) -> int:
        return reveal_ms(race.daily_attempt.day)

    def pause_ends_ms(self, race: Race) -> int:
        return clock.end_of(race.daily_attempt.day)

    def replay_terms(self, race: Race) -> Json:
        return {"daily": race.daily_attempt.day.isoformat()}

    def describe(self, race: Race, games: Sequence[Game]) -> Json:
        return self.replay_terms(race) if self.owns(race) else {"daily": None}


@register
class LateTryPolicy(SoloRace):
    """A try at a past day's deal, which is open by now."""

    kind = "late_daily"
    details = "late_try"

    def gives_hints(self, race: Race) -> bool:
        return False

    def replay_terms(self, race: Race) -> Json:
        return {"daily": race.late_try.day.isoformat()}

    def describe(self, race: Race, games: Sequence[Game]) -> Json:
        return self.replay_terms(race) if self.owns(race) else {}
