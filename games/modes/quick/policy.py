from collections.abc import Sequence

from django.utils.translation import gettext_lazy

from games.accounts.selectors import may_be_rated
from games.engine.views import Json
from games.models import Game, Race
from games.races.kinds import register
from games.races.policies import Duel


@register
class QuickPolicy(Duel):
    kind = "quick"
    no_host_error = gettext_lazy(
        "In a quick match, nobody can start the race, remove a player or seat a bot."
    )
    sends_cancel_notice = False  # the queue tells its players when it takes them back

    def is_rated(self, race: Race) -> bool:
        return may_be_rated(*(game.user for game in race.roster))

    def describe(self, race: Race, games: Sequence[Game]) -> Json:
        return {"quick": self.owns(race)}
