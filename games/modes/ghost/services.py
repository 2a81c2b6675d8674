"""Creating a race against a ghost."""

from typing import Any

from django.utils.translation import gettext

from games.engine.views import Json
from games.errors import Invalid
from games.models import Race, User
from games.races import lobby
from games.races.kinds import policy_of
from games.races.locking import advance_race
from games.races.results import finished_game

from .models import Ghost
from .policy import GhostPolicy

_INHERITED_OPTIONS = ("undo", "time_limit_s")


def create_ghost_race(host: User, ghost: Json, **options: Any) -> Race:
    """Create a solo race against a recorded game, given by `ghost["race"]` and `ghost["user"]`.

    The undo rule and the time limit default to those of the original race.
    """
    source = finished_game(advance_race(ghost["race"]), ghost["user"], "ghost").race
    if not policy_of(source).is_timed:
        raise Invalid({"ghost": [gettext("That game had no clock, so it cannot be raced.")]})
    inherited = {name: getattr(source, name) for name in _INHERITED_OPTIONS}
    details = Ghost(source_race=source, source_user_id=ghost["user"])
    settled: Json = {"kind": GhostPolicy.kind, "details": details, **Race.SOLO}
    return lobby.create_race(host, source.deal, made_from=source, **inherited | options | settled)
