"""Dealing: turning a seed into an opening position."""

from functools import lru_cache

from .cards import Pile
from .position import Position
from .seeds import pysol_number
from .shuffles import hashed_order, pysol_order
from .variants import DUCHESS, Variant


def deal(variant: Variant, seed: str) -> Position:
    return lay_out(variant, _shuffled(variant, seed))


@lru_cache(maxsize=256)  # A race needs its deal several times at its start and at its finish.
def _shuffled(variant: Variant, seed: str) -> Pile:
    number = pysol_number(seed)
    if number is None:
        return hashed_order(seed)
    return _from_pysol_order(variant, pysol_order(number))


def lay_out(variant: Variant, cards: Pile) -> Position:
    """Deal 52 cards in order: reserve, foundation (in Demon), tableau, stock."""
    reserve: tuple[Pile, ...]
    foundations: tuple[Pile, ...]
    if variant == DUCHESS:
        reserve, foundations, rest = (
            (cards[:3], cards[3:6], cards[6:9], cards[9:12]),
            (),
            cards[12:],
        )
    else:
        reserve, foundations, rest = (cards[:13],), (cards[13:14],), cards[14:]
    tableau = tuple((card,) for card in rest[:4])
    return Position(variant, reserve, tableau, foundations, rest[4:], 0, variant.redeals)


def _from_pysol_order(variant: Variant, cards: Pile) -> Pile:
    """Rearrange PySolFC's dealing order so that `lay_out` builds the same piles as it does."""
    if variant == DUCHESS:
        return tuple(card for fan in range(4) for card in cards[fan:12:4]) + cards[12:]
    return cards[1:14] + cards[:1] + cards[14:18][::-1] + cards[18:]
