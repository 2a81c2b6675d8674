from games.models import Race
from games.races.kinds import register
from games.races.policies import Duel


@register
class ChallengePolicy(Duel):
    kind = "challenge"
    called = "a challenge"

    def is_rated(self, race: Race) -> bool:
        """Return `race.rated` unchanged, since the challenger has already chosen it."""
        return race.rated
