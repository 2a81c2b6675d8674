"""Practice: a solo race whose game opens with the first moves of a finished one."""

from typing import Any

from games.engine.errors import IllegalMove
from games.engine.game import GameState, UndoRule
from games.engine.views import Json
from games.errors import Invalid
from games.models import Game, Move, Race
from games.races import movelog
from games.races.selectors import get_race
from games.replays.selectors import finished_game


def terms(practice: Json, undo: str) -> dict[str, Any]:
    """The options that practising from there settles."""
    source = finished_game(get_race(practice["race"]), practice["user"], "practice").race
    opening = Race(deal=source.deal, undo=undo, practice=dict(practice))
    try:
        copied = _copied_moves(opening)
    except IllegalMove as error:
        raise Invalid(
            {"practice": [f"Those moves do not fit this race's undo rule: {error}"]}
        ) from None
    if len(copied) < practice["seq"] or (copied and copied[-1][1].is_over):
        raise Invalid({"practice": ["Choose a move before that game's end."]})
    return {"deal": source.deal, "practice": opening.practice, **Race.SOLO}


def copy_moves(race: Race) -> None:
    """At the start, at time 0."""
    game = Game.objects.get(race=race)
    entries = [
        movelog.entry_for(game.pk, race.id, move, state, 0) for move, state in _copied_moves(race)
    ]
    for first in range(0, len(entries), movelog.LARGEST_BATCH):
        movelog.insert(entries[first : first + movelog.LARGEST_BATCH])


def _copied_moves(race: Race) -> list[tuple[str, GameState]]:
    source = race.practice
    assert source is not None
    log = Move.objects.filter(
        game__race=source["race"], game__user=source["user"], seq__lte=source["seq"]
    )
    state, copied = GameState.start(race.deal.opening, UndoRule(race.undo)), []
    for move in log.exclude(move=Move.CLOSING).order_by("seq").values_list("move", flat=True):
        state = state.play(move, 0)
        copied.append((move, state))
    return copied
