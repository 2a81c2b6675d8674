from api.live.events.registry import Description, Subject, inbox_lists, register, server_messages
from games.engine.views import Json
from games.models import User
from games.modes.contest.selectors import (
    contest_view,
    contest_views,
    get_contest,
    recent_contests_of,
)


def recent_contests(user: User, origin: str) -> list[Json]:
    return contest_views(recent_contests_of(user, size=10), origin)


register(Subject("contest", lambda key: contest_view(get_contest(key), ""), is_topic=True))
inbox_lists["contests"] = recent_contests
server_messages.append(
    Description("contest", "Sent when a contest that you are in or watching changes.", "Contest")
)
