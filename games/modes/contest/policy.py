from collections.abc import Sequence

from django.db.models import Q
from django.utils.translation import gettext_lazy

from games import clock
from games.engine.views import Json
from games.infra.maintenance import Ages
from games.models import Game, Race
from games.models.deals import CLOCK_MARGIN_S
from games.races.kinds import register
from games.races.policies import SoloAttempt

from .models import Contest
from .news import post_bulletin


@register
class ContestPolicy(SoloAttempt):
    kind = "contest"
    details = "contest_entry"
    reserved_deal_error = gettext_lazy("This deal is played by entering its contest alone.")
    still_sealed_error = gettext_lazy(
        "Others may still play this deal. It opens when its contest finishes."
    )
    cannot_leave_error = gettext_lazy(
        "Your game waits for you until its contest closes. There is no other."
    )

    def reveal_ms(self, race: Race) -> int:
        """Return the time, in ms, by which the contest's secret deal is revealed.

        The deal is revealed sooner if the contest finishes sooner.
        """
        longest_s = race.countdown_s + race.time_limit_s + CLOCK_MARGIN_S
        return clock.to_ms(_contest_of(race).closes_at) + longest_s * 1000

    def pause_ends_ms(self, race: Race) -> int:
        return clock.to_ms(_contest_of(race).closes_at)

    def cancelled_races_to_keep(self, ages: Ages) -> Q:
        return Q(contest_entry__contest__closes_at__gt=ages.week_ago)

    def post_bulletins(self, race: Race) -> None:
        post_bulletin(_contest_of(race))

    def describe(self, race: Race, games: Sequence[Game]) -> Json:
        return {"contest": race.contest_entry.contest_id if self.owns(race) else None}


def _contest_of(race: Race) -> Contest:
    return race.contest_entry.contest
