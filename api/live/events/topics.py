"""What a socket is told first: of its user, and of each topic that it watches."""

from games.accounts.selectors import get_overlay_key, get_user, user_view
from games.engine.views import Json
from games.errors import Invalid
from games.infra.bulletins import PUBLIC
from games.models import Race, Token
from games.models.users import OVERLAY
from games.modes.challenge.selectors import challenge_view, open_challenges_of
from games.modes.contest.selectors import contest_views, recent_contests_of
from games.races.listings import own_live_races, visible_races
from games.races.selectors import race_views

from .subjects import READERS, addressed

MOST_LISTED = 100
MOST_CONTESTS = 10

State = list[tuple[str, str, Json]]  # each a kind, an id and a view


def inbox(user_id: str, origin: str) -> Json:
    user = get_user(user_id)
    challenges = open_challenges_of(user)[:MOST_LISTED]
    races = race_views(own_live_races(user, size=MOST_LISTED))
    return {
        "type": "inbox",
        "user": user_view(user),
        "challenges": [challenge_view(challenge, origin) for challenge in challenges],
        "races": [addressed("race", race, origin) for race in races],
        "contests": contest_views(recent_contests_of(user, size=MOST_CONTESTS), origin),
    }


def check_topic(topic: str) -> None:
    kind, colon, _ = topic.partition(":")
    if topic != PUBLIC and not (
        colon and kind in ("user", "series", "contest", "analysis", OVERLAY)
    ):
        known = "public, user:ID, series:ID, contest:ID, analysis:ID or overlay:KEY"
        raise Invalid({"topic": [f"Must be {known}."]})


def key_in(topic: str) -> Token | None:
    kind, _, secret = topic.partition(":")
    return get_overlay_key(secret) if kind == OVERLAY else None


def state_for_overlay(key: Token) -> State:
    live = reversed(race_views(own_live_races(key.user, size=MOST_LISTED)))
    return [
        ("race", race["id"], race)
        for race in live
        if any(player["user"]["id"] == key.user_id for player in race["players"])
    ]


def state_of(topic: str) -> State:
    kind, _, key = topic.partition(":")
    if kind in READERS:
        return [(kind, key, READERS[kind](key))]
    player_id = None if topic == PUBLIC else get_user(key).id
    live = visible_races(None, size=MOST_LISTED, statuses=Race.LIVE, player_id=player_id).rows
    return [("race", race["id"], race) for race in reversed(race_views(live))]
