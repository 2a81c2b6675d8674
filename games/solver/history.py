"""A game's history for its review: the moves not taken back, and the cards seen by each."""

import itertools
from typing import NamedTuple

from games.engine import rules
from games.engine.cards import DECK, HIDDEN, Card
from games.engine.game import GameState, UndoRule
from games.engine.moves import RESTART, STOP, UNDO, Move
from games.engine.position import Position


class Stage(NamedTuple):
    """One position in a game, with the move that led to it."""

    seq: int  # of the move that led here; 0 for the deal
    move: Move | None
    position: Position
    unseen: frozenset[Card]  # cards still unseen when the player left this position for good


def stages_of(opening: Position, moves: list[Move]) -> list[Stage]:
    """Replay a game's moves, and return the first position and each later one that was not undone.

    Each is a `Stage`, which also holds the move that led to it and the cards not yet seen.
    """
    reserve = (card for pile in opening.with_reserve_as_seen().reserve for card in pile)
    on_view = {*reserve, *sum(opening.tableau + opening.foundations, ())} - {HIDDEN}
    unseen = frozenset(DECK) - on_view
    stages = [Stage(0, None, opening, unseen)]
    for seq, move in enumerate(moves, start=1):
        if move in (UNDO, RESTART):
            del stages[-1 if move == UNDO else 1 :]
            stages[-1] = stages[-1]._replace(unseen=unseen)
        elif move != STOP:
            position = rules.apply(stages[-1].position, move)
            unseen -= cards_turned_up(position)
            stages.append(Stage(seq, move, position, unseen))
    return stages


def moves_to_review(opening: Position, moves: list[Move]) -> list[Move]:
    """Return a game's moves up to the end of the attempt that set its best score.

    The moves after that attempt was undone or restarted are dropped. Reaching the best score again
    after an undo counts as the same attempt, but reaching it again after a restart does not.
    """
    game, length, has_restarted = GameState.start(opening, UndoRule.FULL), 0, False
    for seq, move in enumerate(moves, start=1):
        best, game = game.best, game.play(move, 0)
        has_restarted = game.best == best > opening.score and (has_restarted or move == RESTART)
        is_at_best = game.score == game.best and not has_restarted
        # The next undo may lower the score, so do not end on an undo unless it is the last move.
        if is_at_best and (move != UNDO or seq == len(moves)):
            length = seq
    return moves[:length]


def unreviewed_runs(stages: list[Stage], moves: list[Move]) -> list[list[int]]:
    """Return [first, last] move numbers for each stretch of `moves` that `stages` leaves out."""
    last_seq = len(moves) - (moves[-1:] == [STOP])
    bounds = itertools.pairwise([*(stage.seq for stage in stages), last_seq + 1])
    return [[before + 1, after - 1] for before, after in bounds if after > before + 1]


def cards_turned_up(position: Position) -> set[Card]:
    """Return the cards that a move may just have revealed: the waste, and each pile's top card."""
    tops = (pile[-1] for pile in (*position.reserve, *position.tableau) if pile)
    return {*position.waste, *tops}
