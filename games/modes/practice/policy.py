from collections.abc import Sequence

from games.engine.game import GameState, UndoRule
from games.engine.views import Json
from games.models import Deal, Game, Move, Race
from games.races import movelog
from games.races.kinds import register
from games.races.policies import SoloRace
from games.races.seats import load_seat

from .models import Practice


@register
class PracticePolicy(SoloRace):
    kind = "practice"
    details = "practice_details"
    starts_from_the_deal = False

    def on_start(self, race: Race) -> None:
        """Copy the original game's moves up to the practice point into this race, at time 0."""
        seat, entries = load_seat(race, race.games.get().user_id), []
        for move, state in replay_source(race.practice_details, race.deal, race.undo):
            seat = seat.after(move, state)
            entries.append(movelog.entry_for(move, seat, 0))
        for first in range(0, len(entries), movelog.MAX_BATCH_SIZE):
            movelog.insert(entries[first : first + movelog.MAX_BATCH_SIZE])

    def copied_moves(self, race: Race) -> int:
        return race.practice_details.seq

    def replay_terms(self, race: Race) -> Json:
        practice = race.practice_details
        source = {"race": practice.source_race_id, "user": practice.source_user_id}
        return {"practice": source | {"seq": practice.seq}}

    def describe(self, race: Race, games: Sequence[Game]) -> Json:
        return self.replay_terms(race) if self.owns(race) else {"practice": None}


def replay_source(practice: Practice, deal: Deal, undo: str) -> list[tuple[str, GameState]]:
    """Replay the original game up to the point where practice begins.

    Return a list of (move, game state after the move).
    """
    log = Move.objects.filter(
        game__race=practice.source_race_id,
        game__user=practice.source_user_id,
        seq__lte=practice.seq,
    )
    state, copied = GameState.start(deal.opening, UndoRule(undo)), []
    for move in log.exclude(move=Move.CLOSING).order_by("seq").values_list("move", flat=True):
        state = state.play(move, 0)
        copied.append((move, state))
    return copied
