"""The things that an event socket tells of, by the kind of their bulletins."""

from collections.abc import Callable

from games.accounts.selectors import get_user, user_view
from games.analysis.services import status_view
from games.engine.views import Json
from games.models import Challenge
from games.modes.challenge.selectors import challenge_view, get_challenge
from games.modes.contest.selectors import contest_view, get_contest
from games.modes.series.selectors import get_series, series_view
from games.notices.selectors import unread_view
from games.races.selectors import get_race, race_view, with_url_and_server_time

# Each `url` lacks its origin, since sockets reach the site by different names.
READERS: dict[str, Callable[[str], Json]] = {
    "race": lambda key: race_view(get_race(key)),
    "challenge": lambda key: challenge_view(get_challenge(key), ""),
    "series": lambda key: series_view(get_series(key), ""),
    "contest": lambda key: contest_view(get_contest(key), ""),
    "analysis": status_view,
    "notices": unread_view,
    "player": lambda key: {"user": user_view(get_user(key))},
}


def version_of(kind: str, view: Json) -> int:
    """Orders the views that come with their bulletins, since two workers' messages can cross."""
    if kind == "challenge":
        return int(view["status"] != Challenge.Status.OPEN)
    return int(view.get("version", 0))


def addressed(kind: str, view: Json, origin: str) -> Json:
    if kind == "race":
        return with_url_and_server_time(view, origin)
    return view | {"url": origin + view["url"]}


def message(kind: str, view: Json, origin: str) -> Json:
    if kind in ("analysis", "notices", "online", "player"):
        return {"type": kind, **view}
    return {"type": kind, kind: addressed(kind, view, origin)}
