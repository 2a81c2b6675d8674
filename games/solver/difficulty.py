"""A deal's difficulty, measured by how often a player who cannot see the stock wins it."""

from typing import NamedTuple

from games.engine import rules
from games.engine.moves import Move
from games.engine.position import Position

from . import beam, blind
from .compiled import zeros
from .packing import moves_of, pack

_GAMES_PER_BASE = 200
_MISS_PERCENT = 5  # Without a few missed moves, every game on a deal would be the same.

# The lowest win rates of easy and of medium deals. In Duchess each band has about a third of deals.
BANDS = {"duchess": (0.28, 0.13), "demon": (0.06, 0.015)}


class BlindPlay(NamedTuple):
    by_base: dict[str, float]  # the win rate from each fan's card; empty in Demon
    win_rate: float  # with the base chosen at random
    line: list[Move] | None  # one of the wins, which proves the deal winnable


def play_blind(opening: Position) -> BlindPlay:
    """Simulate a greedy player who cannot see the stock, and return their win rates and one win.

    Games are played from each choice of base, the card that starts the foundations.
    """
    choices = [[move] for move in rules.legal_moves(opening)] if opening.base is None else [[]]
    rates, line = [], None
    for choice in choices:
        position = rules.apply(opening, choice[0]) if choice else opening
        steps = zeros(beam.LONGEST_LINE)
        wins, count = blind.count_wins(*pack(position), _GAMES_PER_BASE, _MISS_PERCENT, steps)
        rates.append(wins / _GAMES_PER_BASE)
        if wins and line is None:
            line = choice + moves_of(position, list(steps[:count]))
    by_base = {choice[0][:2]: rate for choice, rate in zip(choices, rates, strict=True) if choice}
    return BlindPlay(by_base, round(sum(rates) / len(rates), 3), line)


def band(variant_name: str, win_rate: float) -> str:
    """Return the difficulty for a win rate: "easy", "medium" or "hard"."""
    easy, medium = BANDS[variant_name]
    return "easy" if win_rate >= easy else "medium" if win_rate >= medium else "hard"
