from collections.abc import Sequence

from django.db.models import Q

from games.engine.views import Json
from games.models import Game, Race
from games.races.kinds import register
from games.races.policies import Duel


@register
class QuickMatch(Duel):
    kind = "quick"
    called = "a quick match"

    def is_rated(self, race: Race) -> bool:
        """Only between accounts, and never with a bot."""
        return not race.games.filter(Q(user__handle=None) | Q(user__bot=True)).exists()

    def describe(self, race: Race, games: Sequence[Game]) -> Json:
        return {"quick": race.quick}
