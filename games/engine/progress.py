"""A game's progress, as counts that can be shown to opponents because they reveal no card."""

from typing import NamedTuple

from .cards import DECK
from .moves import REDEAL, RESTART, UNDO, Move
from .position import Position


class Progress(NamedTuple):
    cards_out: int  # cards that are not in the reserve, the stock or the waste
    reserve_left: int
    pass_number: int  # the current pass through the stock, counted from 1


def progress_at(position: Position, pass_number: int = 1) -> Progress:
    in_reserve = sum(map(len, position.reserve))
    return Progress(len(DECK) - in_reserve - len(position.talon), in_reserve, pass_number)


def progress_after(progress: Progress, before: Position, move: Move, after: Position) -> Progress:
    """Return the progress counts that opponents see, updated for one move.

    The number of the pass through the stock is carried forward from `progress`, because positions
    in the Demon variant do not count their redeals.
    """
    number = progress.pass_number
    if move == REDEAL:
        number += 1
    elif move == RESTART:
        number = 1
    elif move == UNDO and before.talon == after.talon and after.turned > before.turned:
        number -= 1
    return progress_at(after, number)
