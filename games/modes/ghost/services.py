"""A ghost race: a solo race on the deal of a finished game, against that game."""

from collections.abc import Container
from typing import Any

from games.engine.views import Json
from games.models import Race
from games.races.schedule import current_race
from games.replays.selectors import finished_game


def terms(ghost: Json, chosen: Container[str]) -> dict[str, Any]:
    """The options that the ghost settles. Its rules hold too, but for those that were `chosen`."""
    source = finished_game(current_race(ghost["race"]), ghost["user"], "ghost").race
    rules = {name: getattr(source, name) for name in ("undo", "time_limit_s") if name not in chosen}
    return {"deal": source.deal, "ghost": dict(ghost), **Race.SOLO, **rules}
