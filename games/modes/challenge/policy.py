from games.models import Race
from games.races.kinds import register
from games.races.policies import Duel


@register
class ChallengePolicy(Duel):
    kind = "challenge"
    called = "a challenge"

    def is_rated(self, race: Race) -> bool:
        """Keep the choice that was made in the challenge."""
        return race.rated
