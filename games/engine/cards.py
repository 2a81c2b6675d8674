"""Cards, written as a rank and a suit (`TH`, `AS`), and tables of which card goes on which."""

from typing import TypeAlias

Card: TypeAlias = str
Pile: TypeAlias = tuple[Card, ...]  # bottom card first

RANKS = "A23456789TJQK"
SUITS = "CDHS"
DECK: Pile = tuple(rank + suit for rank in RANKS for suit in SUITS)

# A placeholder for a face-down card. It cannot be played, and no card can be played on it.
HIDDEN: Card = "??"


def is_red(card: Card) -> bool:
    return card[1] in "DH"


def shift_rank(rank: str, steps: int) -> str:
    """Return the rank that is `steps` higher, wrapping around so that an Ace follows a King."""
    return RANKS[(RANKS.index(rank) + steps) % len(RANKS)]


NEXT_IN_SUIT: dict[Card, Card] = {card: shift_rank(card[0], 1) + card[1] for card in DECK}

# Maps the top card of a tableau pile to the two cards that may be played on it.
TAKES: dict[Card, frozenset[Card]] = {
    top: frozenset(
        card for card in DECK if card[0] == shift_rank(top[0], -1) and is_red(card) != is_red(top)
    )
    for top in DECK
} | {HIDDEN: frozenset()}
