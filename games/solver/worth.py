"""The value of a move, as a win chance, to a player who knows only the cards seen so far.

The value of a move that reveals a card is the mean over the positions that can follow it. A
position's value is that of its best move. With few cards unseen, each of those positions is
evaluated. With more, the mean is estimated from simulated games on shuffles of the unseen cards.
"""

import itertools
from collections.abc import Iterator
from typing import Protocol

from games.engine import rules
from games.engine.cards import Card
from games.engine.moves import TRANSFERS, Move
from games.engine.position import Position

from .chances import Chance
from .history import cards_turned_up
from .packing import step_of
from .playouts import FEW_UNSEEN

# How many games to simulate for a rough estimate of any move, and for a move that matters.
ROUGH_GAMES, REFINED_GAMES = 200, 1500


class Worth(Protocol):
    """An estimated win chance, which `play_up_to` refines by simulating more games."""

    games: int

    @property
    def percent(self) -> float: ...

    def play_up_to(self, games: int) -> "Worth": ...


def worth_of(position: Position, unseen: frozenset[Card], move: Move, run: int = 0) -> Worth:
    """Return an estimator of the win chance after a move, averaged over the cards it may reveal."""
    turned = unseen & cards_turned_up(rules.apply(position, move))
    if turned and 1 < len(unseen) <= FEW_UNSEEN:
        return _Mean(list(_outcomes(position, unseen, move, turned)), run)
    return Chance(position, unseen, move, run)


def worth_with_other_cards(
    position: Position, unseen: frozenset[Card], move: Move, turned: frozenset[Card], run: int = 0
) -> Worth:
    """Return an estimator of the win chance had a move revealed cards other than `turned`."""
    if len(unseen) > FEW_UNSEEN:
        return Chance(position, unseen, move, run, other_than=turned)
    real = rules.apply(position, move), unseen - turned
    return _Mean([each for each in _outcomes(position, unseen, move, turned) if each != real], run)


def twins(position: Position) -> dict[Move, Move]:
    """Map each legal move to the first legal move that has the same effect, which may be itself.

    Moving a card to one empty pile has the same effect as moving it to another.
    """
    firsts: dict[int | Move, Move] = {}
    return {
        move: firsts.setdefault(
            step_of(position, move) if position.base and move in TRANSFERS else move, move
        )
        for move in rules.legal_moves(position)
    }


class Ending:
    """The value of a position with no legal move: 100 if it is won, and otherwise 0."""

    games = REFINED_GAMES

    def __init__(self, position: Position) -> None:
        self.percent = 100.0 * position.is_won

    def play_up_to(self, games: int) -> "Ending":
        return self


class PlayedTurn:
    """The value of a played move that revealed a card: the mean of its equally likely outcomes.

    The outcome that really happened takes its value from the rest of the review.
    """

    def __init__(self, real: Worth, others: Worth, outcomes: int) -> None:
        self._real, self._others, self._outcomes = real, others, outcomes
        self._take_mean()

    def play_up_to(self, games: int) -> "PlayedTurn":
        if games:
            self._others.play_up_to(games)
            self._real.play_up_to(games // self._outcomes)
            self._take_mean()
        return self

    def _take_mean(self) -> None:
        self.games = self._others.games
        lead = self._real.percent - self._others.percent
        self.percent = self._others.percent + lead / self._outcomes


class _Mean:
    """The mean value of equally likely positions, each given with its unseen cards."""

    def __init__(self, outcomes: list[tuple[Position, frozenset[Card]]], run: int) -> None:
        self.games, self.percent = 0, 0.0
        self._options: list[list[Worth]] = [
            [worth_of(position, unseen, move, run) for move in set(twins(position).values())]
            or [Ending(position)]
            for position, unseen in outcomes
        ]

    def play_up_to(self, games: int) -> "_Mean":
        if games > self.games:
            share = -(-games // len(self._options))
            bests = [max(each.play_up_to(share).percent for each in row) for row in self._options]
            self.games, self.percent = games, sum(bests) / len(bests)
        return self


def _outcomes(
    position: Position, unseen: frozenset[Card], move: Move, turned: frozenset[Card]
) -> Iterator[tuple[Position, frozenset[Card]]]:
    """Yield (next position, cards still unseen) for each set of cards that a move could reveal."""
    lying = [card for card in (*position.talon, *position.reserve[0]) if card in unseen]
    shown = [card for card in lying if card in turned]
    still_hidden = [card for card in lying if card not in turned]
    for cards in itertools.permutations(sorted(unseen), len(shown)):
        rest = [card for card in lying if card not in cards]
        swaps = dict(zip([*shown, *still_hidden], [*cards, *rest], strict=True))
        yield rules.apply(with_cards_swapped(position, swaps), move), frozenset(rest)


def with_cards_swapped(position: Position, swaps: dict[Card, Card]) -> Position:
    """Return the position with some cards of its stock and reserve replaced."""
    talon, *reserve = (
        tuple(swaps.get(card, card) for card in pile)
        for pile in (position.talon, *position.reserve)
    )
    return position._replace(talon=talon, reserve=tuple(reserve))
