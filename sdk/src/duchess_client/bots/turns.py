"""What a bot is shown for each move. It is the same online and in `duchess-bot evaluate`."""

import inspect
import random
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from ..rules import Memory, Position
from ..types import Game, Player, Race

# A function of a Game that returns a move, or a class with such a method named `choose`.
Strategy: TypeAlias = Callable[[Any], str | Awaitable[str]] | type[Any]


class Turn(dict[str, Any]):
    """A Game, as the server sent it, with what else a bot may know as its attributes."""

    def __init__(
        self,
        game: Game,
        memory: Memory,
        seconds_left: float,
        opponents: list[Player],
        race: Race | None,
    ) -> None:
        super().__init__(game)
        self._memory = memory
        self.seconds_left, self.opponents, self.race = seconds_left, opponents, race

    @property
    def unseen(self) -> list[str]:
        """Return the cards that the bot has not yet seen."""
        return self._memory.unseen

    def guess(self, rng: random.Random | None = None) -> Position:
        """Return a position that fits all that the bot has seen, with the rest dealt at random."""
        return self._memory.guess(rng)


class Seat:
    """One bot in one race. It is told of each move, whoever made it."""

    def __init__(self, strategy: Strategy, opening: Game) -> None:
        own: Any = strategy() if inspect.isclass(strategy) else None
        self._choose: Any = strategy if own is None else own.choose
        self._observe = getattr(own, "observe", lambda move, game: None)
        self._memory, self.seq = Memory(opening["board"]), opening["seq"]
        self._observe(None, opening)

    def see(self, move: str, game: Game) -> None:
        self._memory.see(move, game["board"])
        self.seq = game["seq"]
        self._observe(move, game)

    def choose(
        self, game: Game, seconds_left: float, opponents: list[Player], race: Race | None = None
    ) -> object:
        """Return the bot's answer, which may be an awaitable, or not a move at all."""
        return self._choose(Turn(game, self._memory, seconds_left, opponents, race))
