from games.races.kinds import register
from games.races.policies import SoloRace


@register
class UntimedPolicy(SoloRace):
    kind = "untimed"
    is_timed = False
