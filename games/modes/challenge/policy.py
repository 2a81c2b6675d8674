from django.utils.translation import gettext_lazy

from games.models import Race
from games.races.kinds import register
from games.races.policies import Duel


@register
class ChallengePolicy(Duel):
    kind = "challenge"
    no_host_error = gettext_lazy(
        "In a challenge, nobody can start the race, remove a player or seat a bot."
    )

    def is_rated(self, race: Race) -> bool:
        """Return `race.rated` unchanged, since the challenger has already chosen it."""
        return race.rated
