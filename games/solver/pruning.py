"""Pruning rules, which recognize safe foundation moves and certain losses without a search."""

from .compiled import Ints, compiled
from .packed import FOUNDED, card_at, cards_fitting_on, length

_ONE_SUIT = 0x1111111111111


@compiled
def lower_in_suit(card: int) -> int:
    """Return a bitmask of the cards of this card's suit that go to the foundation before it."""
    return _ONE_SUIT << (card & 3) & (1 << card) - 1


@compiled
def cards_up(founded: int) -> int:
    """Return a bitmask of the cards on the foundations."""
    cards = 0
    for suit in range(4):
        cards |= _ONE_SUIT << suit & (1 << 4 * (founded >> 4 * suit & 15)) - 1
    return cards


@compiled
def safe_cards(states: Ints, at: int) -> int:
    """Return a bitmask of the cards that can go to a foundation next without risking the win.

    A card is safe if no other card will need it as a place in the tableau. A card needs no such
    place once it is on a foundation, or already lies on a tableau card, since piles move whole.
    """
    founded = states[at + FOUNDED]
    up = settled = cards_up(founded)
    for index in range(4):
        for depth in range(length(states[at + index]) - 1):
            settled |= 1 << card_at(states[at + index], depth)
    # A card that can go safely to a foundation as soon as it is reached needs no tableau place.
    for suit in range(4):
        card = (founded >> 4 * suit & 15) * 4 + suit
        if card < 52 and not cards_fitting_on(card) & ~up:
            settled |= 1 << card
    safe = 0
    for suit in range(4):
        card = (founded >> 4 * suit & 15) * 4 + suit
        if card < 52 and not cards_fitting_on(card) & ~settled:
            safe |= 1 << card
    return safe


@compiled
def is_deadlocked(states: Ints, at: int) -> bool:
    """Return whether the tableau could not be cleared even if every other card were playable.

    Cards leave a pile only from its top. So a pile that is built down past the rank that starts the
    foundations may bury a card that must go to a foundation first.
    """
    has_wrapped = False
    for index in range(4):
        pile = states[at + index]
        has_wrapped |= (pile & 63) // 4 + length(pile) > 13
    if not has_wrapped:
        return False
    buried = 0
    for index in range(4):
        for depth in range(length(states[at + index])):
            buried |= 1 << card_at(states[at + index], depth)
    before = 0
    while buried != before:
        before = buried
        for index in range(4):
            for depth in range(length(states[at + index])):
                card = card_at(states[at + index], depth)
                if buried & lower_in_suit(card):
                    break
                buried &= ~(1 << card)
    return buried != 0
