"""The house bots' names, paces and strengths."""

from typing import NamedTuple

from games.engine.game import GameState, UndoRule
from games.engine.moves import DRAW, Move
from games.engine.position import Position


class Level(NamedTuple):
    title: str
    seconds_per_move: float
    rating: int  # from races between the levels; `make bench ARGS=ladder` checks it


LEVELS = {
    1: Level("Page", 2.4, 1160),
    2: Level("Squire", 1.9, 1350),
    3: Level("Baroness", 1.5, 1500),
    4: Level("Countess", 1.2, 1710),
    5: Level("Duchess", 1.0, 2020),
}


def mean_pause(level: int, seq: int, move: Move) -> float:
    """Return the seconds that a bot takes over this move, on average."""
    effort = 2 if seq == 1 else 0.6 if move == DRAW else 1
    return LEVELS[level].seconds_per_move * effort


def play_at_mean_pace(opening: Position, level: int, moves: list[Move]) -> GameState:
    """Return the end of a bot's game, with the times that its moves take on average."""
    game = GameState.start(opening, UndoRule.FULL)
    for seq, move in enumerate(moves, start=1):
        game = game.play(move, game.ms + round(1000 * mean_pause(level, seq, move)))
    return game
