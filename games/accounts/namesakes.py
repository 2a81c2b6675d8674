"""Telling apart guests who have the same name."""

from collections import Counter
from collections.abc import Sequence

from games.engine.views import Json
from games.models.lookalikes import looks_of
from games.models.users import ERASED_NAME, MAX_NAME_LENGTH


def with_mark(name: str, user_id: str) -> str:
    """Add the start of the user's id, which is the same wherever they are shown."""
    mark = f" #{user_id[:4]}"
    return name[: MAX_NAME_LENGTH - len(mark)].rstrip() + mark


def told_apart(users: Sequence[Json]) -> list[Json]:
    """Return users who are shown together, with a mark on each guest who has a namesake there."""
    if len(users) < 2 or not any(user["guest"] for user in users):
        return list(users)
    names = {user["id"]: user["name"] for user in users if user["name"] != ERASED_NAME}
    counts = Counter(look for name in names.values() for look in looks_of(name))
    return [
        user | {"name": with_mark(user["name"], user["id"])}
        if user["guest"] and any(counts[look] > 1 for look in looks_of(user["name"]))
        else user
        for user in users
    ]
