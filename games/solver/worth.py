"""What a move is worth to a player who knows only the cards that have been turned.

A move that turns a card is worth the mean of the positions that can follow it, and a position is
worth its best move. With few cards unseen, each of those positions is worked out. With more, the
simulated player's games on shuffles of the unseen cards stand in for them.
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

# Imagined games: for a first look at any move, and for a close look at one that matters.
ROUGH_GAMES, REFINED_GAMES = 200, 1500


class Worth(Protocol):
    """A chance of winning, which more imagined games make closer."""

    games: int

    @property
    def percent(self) -> float: ...

    def play_up_to(self, games: int) -> "Worth": ...


def worth_of(position: Position, unseen: frozenset[Card], move: Move, run: int = 0) -> Worth:
    """Value a move, whatever card it may turn."""
    turned = unseen & cards_turned_up(rules.apply(position, move))
    if turned and 1 < len(unseen) <= FEW_UNSEEN:
        return _Mean(list(_outcomes(position, unseen, move, turned)), run)
    return Chance(position, unseen, move, run)


def worth_with_other_cards(
    position: Position, unseen: frozenset[Card], move: Move, turned: frozenset[Card], run: int = 0
) -> Worth:
    """Value a move over everything that could have turned up in place of the `turned` cards."""
    if len(unseen) > FEW_UNSEEN:
        return Chance(position, unseen, move, run, other_than=turned)
    real = rules.apply(position, move), unseen - turned
    return _Mean([each for each in _outcomes(position, unseen, move, turned) if each != real], run)


def twins(position: Position) -> dict[Move, Move]:
    """Map each legal move to the first that does the same: one space is as good as another."""
    firsts: dict[int | Move, Move] = {}
    return {
        move: firsts.setdefault(
            step_of(position, move) if position.base and move in TRANSFERS else move, move
        )
        for move in rules.legal_moves(position)
    }


class Ending:
    """The worth of a position that has no move left."""

    games = REFINED_GAMES

    def __init__(self, position: Position) -> None:
        self.percent = 100.0 * position.is_won

    def play_up_to(self, games: int) -> "Ending":
        return self


class PlayedTurn:
    """The worth of a played move that turned a card: the mean of all its equally likely outcomes.

    One of them really followed, and counts for exactly what the review goes on to say of it.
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
    """The mean worth of equally likely positions, each with the cards that are then unseen."""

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
    """Yield what follows a move for each way to put unseen cards where the `turned` ones lie."""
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
