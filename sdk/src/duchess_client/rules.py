"""The rules, for a bot to play ahead with. `engine` is the very code that the server judges by."""

import random
from functools import cached_property
from typing import Any, cast

from .engine import deals, position, rules
from .engine.cards import DECK, Card
from .engine.errors import EngineError
from .engine.moves import RESTART, STOP, UNDO, WASTE, parse_move
from .engine.refusals import why_illegal
from .engine.seeds import normalize_seed
from .engine.variants import DEMON, DUCHESS, VARIANTS
from .engine.views import board_view
from .errors import RuleError, in_words
from .types import Board

__all__ = ["Memory", "Position", "RuleError", "deal"]


class Position:
    """Where all 52 cards lie. It never changes, and equal positions hash alike."""

    def __init__(self, cards: position.Position) -> None:
        self._cards = cards

    def legal(self) -> list[str]:
        """Return the board moves, as a Game's `legal` lists them."""
        return self._legal.copy()

    def play(self, move: str) -> "Position":
        """Return the position after a board move, or raise `RuleError`."""
        if move not in self._legal:
            move = self._check(move)
        return Position(rules.apply(self._cards, move))

    @property
    def score(self) -> int:
        """Return how many cards are on the foundations. 52 is a win."""
        return self._cards.score

    def board(self) -> Board:
        """Return what a player would see, as the server would send it."""
        return as_sent(board_view(self._cards))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self._cards == other._cards

    def __hash__(self) -> int:
        return hash(self._cards)

    def __repr__(self) -> str:
        return f"<Position with {self.score} cards up, and the moves {self._legal}>"

    @cached_property
    def _legal(self) -> list[str]:
        return rules.legal_moves(self._cards)

    def _check(self, text: str) -> str:
        try:
            move = parse_move(text)
        except EngineError as error:
            raise RuleError(f"{text!r} is not a move, such as 'r1-f' or 'draw'.") from error
        if move in (UNDO, RESTART, STOP):
            raise RuleError(f"{move!r} is not a board move. To go back, keep the earlier position.")
        if move not in self._legal:
            raise RuleError(f"{move!r} is illegal: {in_words(why_illegal(self._cards, move))}.")
        return move


def deal(seed: str, variant: str = "duchess") -> Position:
    """Return the opening position that the server deals for this seed."""
    if variant not in VARIANTS:
        raise RuleError(f"The variant must be one of {', '.join(VARIANTS)}, not {variant!r}.")
    try:
        return Position(deals.deal(VARIANTS[variant], normalize_seed(seed)))
    except EngineError as error:
        raise RuleError(f"That is not a seed: {in_words(error.reason)}.") from None


class Memory:
    """What a player who forgets nothing knows of one game, from this board on."""

    def __init__(self, board: Board) -> None:
        # Each card of the waste and the stock has a number, which it keeps wherever it goes.
        self._talon = self._first_talon = tuple(range(board["waste_count"] + board["stock_count"]))
        self._earlier_talons: list[tuple[int, ...]] = []
        self._in_talon: dict[int, Card] = {}
        self._in_reserve: dict[int, Card] = {}  # Demon's, by height
        self._look_at(board)

    def see(self, move: str, board: Board) -> None:
        """Note a move, and the board after it."""
        move = parse_move(move)
        if move == RESTART:
            self._talon, self._earlier_talons = self._first_talon, []
        elif move == UNDO and self._earlier_talons:
            self._talon = self._earlier_talons.pop()
        elif move not in (UNDO, STOP):
            self._earlier_talons.append(self._talon)
            if move.startswith(f"{WASTE}-"):
                top = self._board["waste_count"] - 1
                self._talon = self._talon[:top] + self._talon[top + 1 :]
        if len(self._talon) != board["waste_count"] + board["stock_count"]:
            raise RuleError("That board does not follow from the moves that this memory has seen.")
        self._look_at(board)

    @property
    def unseen(self) -> list[str]:
        """Return the cards whose places are not known."""
        board = self._board
        piles: Any = [*board["reserve"], *board["tableau"], *board["foundations"]]
        known = {card for pile in piles for card in pile}
        known.update(self._in_talon.values(), self._in_reserve.values())
        return [card for card in DECK if card not in known]

    def guess(self, rng: random.Random | None = None) -> Position:
        """Return a position that fits all that was seen, with the unseen cards dealt at random."""
        board, unseen = self._board, self.unseen
        (rng or random).shuffle(unseen)
        reserve = tuple(
            tuple(card or self._in_reserve.get(at) or unseen.pop() for at, card in enumerate(pile))
            for pile in board["reserve"]
        )
        cards = position.Position(
            DEMON if len(reserve) == 1 else DUCHESS,
            reserve,
            tuple(map(tuple, board["tableau"])),
            tuple(tuple(pile) for pile in board["foundations"] if pile),
            tuple(self._in_talon.get(number) or unseen.pop() for number in self._talon),
            board["waste_count"],
            board["redeals_left"],
        )
        return Position(cards)

    def _look_at(self, board: Board) -> None:
        self._board = board = as_sent(board)  # This is a copy, which a bot cannot change.
        turned, shown = board["waste_count"], board["waste"]
        self._in_talon.update(zip(self._talon[turned - len(shown) : turned], shown, strict=True))
        if len(board["reserve"]) == 1 and (pile := board["reserve"][0]) and pile[-1]:
            self._in_reserve[len(pile) - 1] = pile[-1]


def as_sent(board: Any) -> Board:
    """Return a copy of a board in which each pile is a list, as it is in JSON."""
    piles = {name: [*map(list, board[name])] for name in ("reserve", "tableau", "foundations")}
    return cast(Board, board | piles | {"waste": list(board["waste"])})
