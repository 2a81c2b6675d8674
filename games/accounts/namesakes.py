"""Distinguishing guests who have the same name, by adding a mark: a suffix from their id."""

from collections import Counter
from collections.abc import Sequence

from django.db.models import Value
from django.db.models.functions import Concat, Left, RTrim

from games.engine.views import Json
from games.models.lookalikes import skeletons_of
from games.models.users import ERASED_NAME, MAX_NAME_LENGTH

_MARK_LENGTH = 4
_MAX_BASE_LENGTH = MAX_NAME_LENGTH - len(" #") - _MARK_LENGTH


def _with_mark(name: str, user_id: str) -> str:
    """Append the start of the user's id to a name, as in "Ann #k3x7"."""
    return f"{name[:_MAX_BASE_LENGTH].rstrip()} #{user_id[:_MARK_LENGTH]}"


def marked_name() -> Concat:
    """Return a database expression that appends an id suffix to a name, as `_with_mark` does."""
    return Concat(RTrim(Left("name", _MAX_BASE_LENGTH)), Value(" #"), Left("id", _MARK_LENGTH))


def disambiguate_names(users: Sequence[Json]) -> list[Json]:
    """Return these serialized users, adding an id suffix to guests with lookalike names."""
    if len(users) < 2 or not any(user["guest"] for user in users):
        return list(users)
    names = {user["id"]: user["name"] for user in users if user["name"] != ERASED_NAME}
    counts = Counter(look for name in names.values() for look in skeletons_of(name))
    return [
        user | {"name": _with_mark(user["name"], user["id"])}
        if user["guest"] and any(counts[look] > 1 for look in skeletons_of(user["name"]))
        else user
        for user in users
    ]
