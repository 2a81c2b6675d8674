"""The title and link preview of a replay's page."""

from games.engine.views import Json
from games.models import Game

from .previews import preview


def replay_preview(race: Json) -> dict[str, str]:
    """Return a finished race's preview, with the players' names as they were at the finish."""
    signed = dict(Game.objects.filter(race=race["id"]).values_list("user", "user_at_finish"))
    players = [player | {"user": signed[player["user"]["id"]]} for player in race["players"]]
    return preview(race | {"players": players})
