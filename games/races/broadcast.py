"""Events for whoever watches a race. Each holds whole states, so one lost or repeated is harmless.

Publish only after the commit.
"""

from channels.layers import get_channel_layer

from games.engine.views import Json

RACE_CHANGED = "race.changed"
MOVE_STORED = "move.stored"
ACCESS_REVOKED = "access.revoked"

ACCESS_GROUP = "access"


def race_group(race_id: str) -> str:
    return f"race.{race_id}"


async def race_changed(race: Json, opening: Json | None = None) -> None:
    """`opening` is everyone's Game at the start, so that all players get it at one moment."""
    event = {"type": RACE_CHANGED, "race": race, "opening": opening}
    await get_channel_layer().group_send(race_group(race["id"]), event)


async def move_stored(
    race_id: str, player: Json, game: Json, origin: str | None, is_repeat: bool = False
) -> None:
    """`game` is for that player alone. `origin` names the socket that has been answered."""
    event = {
        "type": MOVE_STORED,
        "player": player,
        "game": game,
        "origin": origin,
        "is_repeat": is_repeat,
    }
    await get_channel_layer().group_send(race_group(race_id), event)


async def access_revoked(credentials: list[str]) -> None:
    """Each is a token's id, or a user's for all of their browsers."""
    event = {"type": ACCESS_REVOKED, "credentials": credentials}
    await get_channel_layer().group_send(ACCESS_GROUP, event)
