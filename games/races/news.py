"""Who is told, on the event socket, of a race's status and roster."""

from games.engine.views import Json
from games.infra import bulletins
from games.models import Race

from .kinds import policy_of
from .selectors import seated_ids


def user_topic(user_id: str) -> str:
    return f"user:{user_id}"


def seats_topic(user_id: str) -> str:
    """All of a user's races, for whoever has their overlay's key."""
    return f"seats:{user_id}"


def record_news(race: Race) -> Json:
    """Call it in the transaction that changes the race, and send the bulletin after the commit."""
    players = {*seated_ids(race), *(race.leavers or ())}
    audience = bulletins.inboxes({race.host_id, *players, *race.invited})
    audience += map(seats_topic, sorted(players))
    if race.public:
        audience += [bulletins.PUBLIC, *map(user_topic, sorted(players))]
    policy_of(race).on_news(race)
    return bulletins.record("race", race.id, audience)
