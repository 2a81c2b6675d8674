"""A game as its review sees it: the moves that were not taken back, and what had been seen."""

import itertools
from typing import NamedTuple

from games.engine import rules
from games.engine.cards import DECK, HIDDEN, Card
from games.engine.game import GameState, UndoRule
from games.engine.moves import RESTART, STOP, UNDO, Move
from games.engine.position import Position


class Stage(NamedTuple):
    seq: int  # of the move that led here; 0 for the deal
    move: Move | None
    position: Position
    unseen: frozenset[Card]  # when the player moved on from here, after any look ahead and undo


def stages_of(opening: Position, moves: list[Move]) -> list[Stage]:
    """The deal, and each board move that still stood at the end."""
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
    """Cut a game off where its player took back the line that set the score, if they did.

    The score is the best that was ever reached. A line that only matches it after an undo takes
    its place, since it is the same attempt. One that matches it after a restart does not.
    """
    game, length, has_restarted = GameState.start(opening, UndoRule.FULL), 0, False
    for seq, move in enumerate(moves, start=1):
        best, game = game.best, game.play(move, 0)
        has_restarted = game.best == best > opening.score and (has_restarted or move == RESTART)
        is_at_best = game.score == game.best and not has_restarted
        # A run of undos may go on to take the score back, so it counts only once it is over.
        if is_at_best and (move != UNDO or seq == len(moves)):
            length = seq
    return moves[:length]


def unreviewed_runs(stages: list[Stage], moves: list[Move]) -> list[list[int]]:
    """List the first and last `seq` of each run of moves that is no part of these stages."""
    last_seq = len(moves) - (moves[-1:] == [STOP])
    bounds = itertools.pairwise([*(stage.seq for stage in stages), last_seq + 1])
    return [[before + 1, after - 1] for before, after in bounds if after > before + 1]


def cards_turned_up(position: Position) -> set[Card]:
    """All that a move to this position may have shown for the first time."""
    tops = (pile[-1] for pile in (*position.reserve, *position.tableau) if pile)
    return {*position.waste, *tops}
