from typing import Any

from django.utils.translation import gettext

from games.engine.errors import IllegalMove
from games.engine.views import Json
from games.errors import Invalid
from games.models import Race, User
from games.races import lobby
from games.races.locking import advance_race
from games.races.results import finished_game
from games.words.reasons import explain

from .models import Practice
from .policy import PracticePolicy, replay_source


def create_practice_race(host: User, practice: Json, undo: str = "full", **options: Any) -> Race:
    """Create a solo race that resumes a finished game from part-way through.

    `practice` gives the game's "race" and "user", and "seq", the number of moves to keep.
    """
    source = finished_game(advance_race(practice["race"]), practice["user"], "practice").race
    details = Practice(source_race=source, source_user_id=practice["user"], seq=practice["seq"])
    try:
        copied = replay_source(details, source.deal, undo)
    except IllegalMove as error:
        cause = gettext("Those moves do not fit this race's undo rule: %(reason)s")
        raise Invalid({"practice": [cause % {"reason": explain(error.reason)}]}) from None
    if len(copied) < practice["seq"] or (copied and copied[-1][1].is_over):
        raise Invalid({"practice": [gettext("Choose a move before that game's end.")]})
    settled: Json = {"kind": PracticePolicy.kind, "details": details, **Race.SOLO}
    return lobby.create_race(host, source.deal, made_from=source, undo=undo, **options | settled)
