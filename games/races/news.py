"""The bulletins that tell event sockets of a race's status and roster."""

from games.engine.views import Json
from games.infra import bulletins
from games.models import Race

from .kinds import policy_of
from .selectors import seated_ids


def user_topic(user_id: str) -> str:
    return f"user:{user_id}"


def seats_topic(user_id: str) -> str:
    """Return the topic that carries changes to a user's races, for their live-stream overlay."""
    return f"seats:{user_id}"


def record_bulletin(race: Race) -> Json:
    """Store a notice that the race has changed, addressed to everyone who follows the race.

    Return the notice, for the caller to pass to `bulletins.send` after the commit.
    """
    players = {*seated_ids(race), *(race.leavers or ())}
    audience = bulletins.inboxes({race.host_id, *players, *race.invited})
    audience += map(seats_topic, sorted(players))
    if race.public:
        audience += [bulletins.PUBLIC, *map(user_topic, sorted(players))]
    policy_of(race).post_bulletins(race)
    return bulletins.record("race", race.id, audience)
