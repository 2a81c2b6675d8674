"""Practice: a solo race whose game opens with the first moves of a finished one."""

from collections.abc import Sequence
from typing import Any

from games.engine.errors import IllegalMove
from games.engine.game import GameState, UndoRule
from games.engine.views import Json
from games.errors import Forbidden, Invalid
from games.models import Game, Move, Race, User
from games.races import lobby, movelog
from games.races.kinds import Policy, register
from games.races.locking import advance_race
from games.races.results import finished_game
from games.races.seats import load_seat


@register
class Practice(Policy):
    kind = "practice"
    starts_from_the_deal = False

    def check_leave(self, race: Race, *, stay_host: bool) -> None:
        if stay_host:
            raise Forbidden("Nobody else can take the seat in a practice or ghost race.")

    def on_start(self, race: Race) -> None:
        """Store the copied moves, all at time 0."""
        seat, entries = load_seat(race, race.games.get().user_id), []
        for move, state in _copied_moves(race):
            seat = seat.after(move, state)
            entries.append(movelog.entry_for(move, seat, 0))
        for first in range(0, len(entries), movelog.LARGEST_BATCH):
            movelog.insert(entries[first : first + movelog.LARGEST_BATCH])

    def describe(self, race: Race, games: Sequence[Game]) -> Json:
        return {"practice": race.practice}


def create_practice_race(host: User, practice: Json, undo: str = "full", **options: Any) -> Race:
    """Practise from the game of `practice`'s race and user, after its first `seq` moves."""
    source = finished_game(advance_race(practice["race"]), practice["user"], "practice").race
    try:
        copied = _copied_moves(Race(deal=source.deal, undo=undo, practice=practice))
    except IllegalMove as error:
        raise Invalid(
            {"practice": [f"Those moves do not fit this race's undo rule: {error}"]}
        ) from None
    if len(copied) < practice["seq"] or (copied and copied[-1][1].is_over):
        raise Invalid({"practice": ["Choose a move before that game's end."]})
    settled: Json = {"kind": Practice.kind, "practice": dict(practice), **Race.SOLO}
    return lobby.create_race(host, source.deal, undo=undo, **options | settled)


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
