"""A game as its review sees it: the moves that were not taken back, and what had been seen."""

from typing import NamedTuple

from games.engine import rules
from games.engine.cards import DECK, HIDDEN, Card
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


def cards_turned_up(position: Position) -> set[Card]:
    """All that a move to this position may have shown for the first time."""
    tops = (pile[-1] for pile in (*position.reserve, *position.tableau) if pile)
    return {*position.waste, *tops}
