"""What can be told of a state without searching: steps that cannot hurt, and certain losses."""

from .compiled import Ints, compiled
from .packed import FOUNDED, card_at, cards_fitting_on, length

_ONE_SUIT = 0x1111111111111


@compiled
def lower_in_suit(card: int) -> int:
    return _ONE_SUIT << (card & 3) & (1 << card) - 1


@compiled
def cards_up(founded: int) -> int:
    """A bit for each card on the foundations."""
    cards = 0
    for suit in range(4):
        cards |= _ONE_SUIT << suit & (1 << 4 * (founded >> 4 * suit & 15)) - 1
    return cards


@compiled
def safe_cards(states: Ints, at: int) -> int:
    """A bit for each card that the foundations take next, and that no other card will need.

    A card needs no host once it is up, or lies on another in the tableau, as piles move whole.
    """
    founded = states[at + FOUNDED]
    up = settled = cards_up(founded)
    for index in range(4):
        for depth in range(length(states[at + index]) - 1):
            settled |= 1 << card_at(states[at + index], depth)
    for suit in range(4):  # nor does one that will go straight up when it is reached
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
    """Whether the piles could not be cleared even if every other card were free to go up.

    Cards leave a pile only from its top, so one that runs on past the base may bury what it needs.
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
