from api.live.events.registry import Description, Subject, inbox_lists, register, server_messages
from api.live.events.topics import MAX_LISTED
from games.engine.views import Json
from games.models import User
from games.modes.challenge.models import Challenge
from games.modes.challenge.selectors import challenge_view, get_challenge, open_challenges_of


def open_challenges(user: User, origin: str) -> list[Json]:
    return [challenge_view(each, origin) for each in open_challenges_of(user)[:MAX_LISTED]]


register(
    Subject(
        "challenge",
        lambda key: challenge_view(get_challenge(key), ""),
        version=lambda challenge: int(challenge["status"] != Challenge.Status.OPEN),
    )
)
inbox_lists["challenges"] = open_challenges
server_messages.append(
    Description(
        "challenge", "Sent when a challenge to you or from you is made or changes.", "Challenge"
    )
)
