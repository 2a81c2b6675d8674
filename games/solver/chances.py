"""Estimates of a strong player's chance of winning after a move, given the cards seen so far."""

import json
import math
from functools import cache
from pathlib import Path

from games.engine import rules
from games.engine.cards import DECK, Card
from games.engine.moves import TRANSFERS, Move
from games.engine.position import Position

from . import packed, playouts
from .blind import TURN
from .compiled import Ints, array
from .packing import number, pack, step_of

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

_GAMES_PER_RUN = 1_000_000


@cache
def _weights(variant: str) -> Ints:
    return array(json.loads(WEIGHTS_FILE.read_bytes())[variant])


class Chance:
    """A Monte Carlo estimate of the chance of winning after a move. More games refine it.

    Each value of `run` simulates a different set of games.

    Shuffles that leave all of the `other_than` cards in their real places are excluded. That works
    only if more than `FEW_UNSEEN` cards are unseen.
    """

    def __init__(
        self,
        position: Position,
        unseen: frozenset[Card],
        move: Move,
        run: int = 0,
        other_than: frozenset[Card] = frozenset(),
    ) -> None:
        self.wins = self.games = 0
        self._first_game = run * _GAMES_PER_RUN
        self._orders = math.factorial(len(unseen)) if len(unseen) <= playouts.FEW_UNSEEN else 1
        self._weights = _weights(position.variant.name)
        if position.base is None:
            position, step = rules.apply(position, move), playouts.NO_STEP
        else:
            step = step_of(position, move) if move in TRANSFERS else TURN
        by_place = [*enumerate(position.talon), *enumerate(position.reserve[0], packed.RESERVE_AT)]
        places = array([place for place, card in by_place if card in unseen])
        cards = array([number(position, card) if card in unseen else -1 for card in DECK])
        changed = array([place for place, card in by_place if card in other_than])
        self._kernel_args = (*pack(position), places, cards, changed, step)

    @property
    def percent(self) -> float:
        return 100 * self.wins / self.games

    def play_up_to(self, games: int) -> "Chance":
        """Simulate more games until at least `games` have been played, and return self."""
        games += -games % self._orders  # Round up, so that every order is played equally often.
        if games > self.games:
            numbers = array(range(self._first_game + self.games, self._first_game + games))
            self.wins += playouts.count_wins(*self._kernel_args, numbers, self._weights)
            self.games = games
        return self
