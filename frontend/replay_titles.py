"""The title of a page that plays a replay."""

from games.engine.views import Json
from games.models import Game

from .previews import preview


def replay_preview(race: Json) -> dict[str, str]:
    """Describe a finished race by the names in its replay, which a later rename does not change."""
    signed = dict(Game.objects.filter(race=race["id"]).values_list("user", "user_at_finish"))
    players = [player | {"user": signed[player["user"]["id"]]} for player in race["players"]]
    return preview(race | {"players": players})
