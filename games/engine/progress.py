"""How far a game has got, in counts that name no card."""

from typing import NamedTuple

from .cards import DECK
from .moves import REDEAL, RESTART, UNDO, Move
from .position import Position


class Progress(NamedTuple):
    cards_out: int  # of the reserve, stock and waste
    reserve_left: int
    pass_number: int  # through the stock, from 1


def progress_at(position: Position, pass_number: int = 1) -> Progress:
    in_reserve = sum(map(len, position.reserve))
    return Progress(len(DECK) - in_reserve - len(position.talon), in_reserve, pass_number)


def progress_after(progress: Progress, before: Position, move: Move, after: Position) -> Progress:
    """Demon's positions do not count their redeals, so the pass is carried from move to move."""
    number = progress.pass_number
    if move == REDEAL:
        number += 1
    elif move == RESTART:
        number = 1
    elif move == UNDO and before.talon == after.talon and after.turned > before.turned:
        number -= 1
    return progress_at(after, number)
