from collections.abc import Sequence

from django.db.models import Q

from games.engine.views import Json
from games.errors import Forbidden
from games.models import Game, Race
from games.races.finish import cancel
from games.races.kinds import Policy, register


@register
class QuickMatch(Policy):
    """Its two players are equals, and it is off if either leaves."""

    kind = "quick"
    host_is_replaced = False

    def on_leave(self, race: Race, user_id: str, *, is_removal: bool) -> None:
        cancel(race)

    def check_host_power(self, race: Race, action: str) -> None:
        raise Forbidden(f"In a quick match, nobody can {action}.")

    def is_rated(self, race: Race) -> bool:
        """Only between accounts, and never with a bot."""
        return not race.games.filter(Q(user__handle=None) | Q(user__bot=True)).exists()

    def describe(self, race: Race, games: Sequence[Game]) -> Json:
        return {"quick": race.quick}
