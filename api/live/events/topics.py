"""The core's subjects, and the initial state that a socket gets for its user and each topic."""

from django.utils.translation import gettext

from games.accounts.selectors import get_overlay_key, get_user, user_view
from games.analysis.services import status_view
from games.engine.views import Json
from games.errors import Invalid
from games.infra.bulletins import PUBLIC
from games.models import Race, Token
from games.models.users import OVERLAY
from games.notices.selectors import unread_view
from games.races.listings import own_live_races, visible_races
from games.races.selectors import get_race, race_for_reader, race_view, race_views
from games.races.visibility import require_visible

from . import online
from .registry import Subject, inbox_lists, register, subjects

MAX_LISTED = 100

State = list[tuple[str, str, Json]]  # each a kind, an id and a view

register(
    Subject(
        "race",
        lambda race_id: race_view(get_race(race_id)),
        race_for_reader,
        version=lambda race: race["version"],
    )
)
register(Subject("analysis", status_view, None, is_topic=True, check_watcher=require_visible))
register(Subject("notices", unread_view, None))
register(Subject("player", lambda user_id: {"user": user_view(get_user(user_id))}, None))
register(Subject("online", lambda _: online.summary, None))


def inbox(user_id: str, origin: str) -> Json:
    user = get_user(user_id)
    races = race_views(own_live_races(user, size=MAX_LISTED))
    return {
        "type": "inbox",
        "user": user_view(user),
        "races": [race_for_reader(race, origin) for race in races],
        **{name: read(user, origin) for name, read in inbox_lists.items()},
    }


def topic_forms() -> list[str]:
    """List the forms that a topic can take, as a client would write them."""
    by_id = ["user", *sorted(kind for kind, subject in subjects.items() if subject.is_topic)]
    return [PUBLIC, *(f"{kind}:ID" for kind in by_id), f"{OVERLAY}:KEY"]


def check_topic(topic: str) -> None:
    kind, colon, _ = topic.partition(":")
    forms = topic_forms()
    if topic != PUBLIC and not (colon and any(form.startswith(f"{kind}:") for form in forms)):
        raise Invalid(
            {"topic": [gettext("Must be one of %(choices)s.") % {"choices": ", ".join(forms)}]}
        )


def overlay_key_in(topic: str) -> Token | None:
    kind, _, secret = topic.partition(":")
    return get_overlay_key(secret) if kind == OVERLAY else None


def state_for_overlay(key: Token) -> State:
    live = reversed(race_views(own_live_races(key.user, size=MAX_LISTED)))
    return [
        ("race", race["id"], race)
        for race in live
        if any(player["user"]["id"] == key.user_id for player in race["players"])
    ]


def state_of(topic: str, user_id: str | None) -> State:
    kind, _, key = topic.partition(":")
    if subject := subjects.get(kind):
        subject.check_watcher(key, user_id)
        return [(kind, key, subject.read(key))]
    player_id = None if topic == PUBLIC else get_user(key).id
    live = visible_races(None, size=MAX_LISTED, statuses=Race.LIVE, player_id=player_id).rows
    return [("race", race["id"], race) for race in reversed(race_views(live))]
