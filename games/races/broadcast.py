"""Bus messages for the sockets that watch a race. Publish them only after the commit."""

from games.engine.views import Json
from games.infra.bus import get_bus

RACE_CHANGED = "race.changed"
MOVE_STORED = "move.stored"
LATENCY = "latency"


def race_topic(race_id: str) -> str:
    return f"race.{race_id}"


def publish_race(race: Json, opening: Json | None = None) -> None:
    """Send a race's new JSON to the sockets that are watching the race.

    When the race starts, `opening` is the JSON of the game that all players begin with.
    """
    message = {"type": RACE_CHANGED, "race": race, "opening": opening}
    get_bus().publish(race_topic(race["id"]), message)


def publish_move(
    race_id: str, player: Json, game: Json, origin: str | None, is_repeat: bool = False
) -> None:
    """Tell the sockets that are watching a race that a move has been stored.

    `game` is shown only to the player who moved. `origin` names the socket that sent the move,
    which already has its reply.
    """
    message = {
        "type": MOVE_STORED,
        "player": player,
        "game": game,
        "origin": origin,
        "is_repeat": is_repeat,
    }
    get_bus().publish(race_topic(race_id), message)


def publish_latency(race_id: str, user_id: str, ms: int) -> None:
    """Publish the round-trip time that a player's client reports. It is never stored."""
    get_bus().publish(race_topic(race_id), {"type": LATENCY, "user": user_id, "ms": ms})
