"""Sorting a mistake under the part of the strategy guide that would have prevented it."""

from enum import StrEnum

from .cards import TAKES
from .moves import FANS, PILES, REDEAL, TRANSFERS, WASTE, Move
from .position import Position


class Habit(StrEnum):
    BASE = "base"
    FANS = "fans"
    SPACES = "spaces"
    REDEAL = "redeal"


def habit_of(position: Position, move: Move, better: Move) -> Habit | None:
    """Return the habit that playing `move` in place of `better` shows, or None if it fits none."""
    if position.base is None:
        return Habit.BASE
    if REDEAL in (move, better):
        return Habit.REDEAL
    if _fills_a_space(position, move):
        return Habit.SPACES
    if _source(better) in FANS or _takes_a_fan_cards_place(position, move):
        return Habit.FANS
    if _fills_a_space(position, better) or _moves_a_pile(move) or _moves_a_pile(better):
        return Habit.SPACES
    if _source(move) in FANS:
        return Habit.FANS
    return Habit.REDEAL if position.redeals_left == 0 else None  # The second pass buries cards.


def _source(move: Move) -> str:
    return move.partition("-")[0]


def _fills_a_space(position: Position, move: Move) -> bool:
    _, target = TRANSFERS.get(move, ("", ""))
    return target in PILES and not position.tableau[PILES.index(target)]


def _takes_a_fan_cards_place(position: Position, move: Move) -> bool:
    """Return whether the waste's card goes on a pile that a card in the fans would also fit."""
    source, target = TRANSFERS.get(move, ("", ""))
    if source != WASTE or target not in PILES:
        return False
    fitting = TAKES[position.tableau[PILES.index(target)][-1]]
    return any(card in fitting for fan in position.reserve for card in fan)


def _moves_a_pile(move: Move) -> bool:
    return all(pile in PILES for pile in TRANSFERS.get(move, ("", "")))
