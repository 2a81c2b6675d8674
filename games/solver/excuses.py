"""Finds the moves that a review must not call mistakes, because they were hinted or copied."""

from collections.abc import Sequence
from typing import Literal

from games.engine.game import GameState, UndoRule
from games.engine.moves import Move
from games.engine.position import Position

from .solve import solve
from .worth import twins

Excuse = Literal["hint", "copied"]
Hints = Sequence[tuple[int, Move]]  # Each is a `seq` and the move that was suggested after it.


class Excuses:
    """A record of a game's hints, and of how many opening moves it `copied` from another game.

    `hints` is None for a game that took hints before they were recorded. Such a hint was always the
    first move of the solver's win, so that move is excused in every position.
    """

    def __init__(
        self, opening: Position, moves: list[Move], hints: Hints | None, copied: int
    ) -> None:
        self._copied, self._are_recorded = copied, hints is not None
        games = [GameState.start(opening, UndoRule.FULL)]
        for move in moves if hints else ():
            games.append(games[-1].play(move, 0))
        # A hint still holds when the player comes back to its position by undo or restart.
        self._hinted = {(games[seq].position, move) for seq, move in hints or ()}

    def excuse_for(self, seq: int, position: Position, move: Move) -> Excuse | None:
        """Return "hint" or "copied" if move number `seq` was not the player's own idea, or None."""
        if seq <= self._copied:
            return "copied"
        twin_of = twins(position)
        alike = [each for each in twin_of if twin_of[each] == twin_of[move]]
        if self._are_recorded:
            was_hinted = any((position, each) in self._hinted for each in alike)
        else:
            line = solve(position).line
            was_hinted = line is not None and line[0] in alike
        return "hint" if was_hinted else None
