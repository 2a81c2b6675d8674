"""The two shuffle algorithms. Stored replays depend on both, so neither may ever change."""

import random
from collections.abc import Callable
from hashlib import sha256

from .cards import DECK, RANKS, Pile

FIRST_MERSENNE_NUMBER = 32000


def hashed_order(seed: str) -> Pile:
    return tuple(sorted(DECK, key=lambda card: sha256(f"{seed}:{card}".encode()).digest()))


def pysol_order(number: int) -> Pile:
    """Return the deck in the order in which PySolFC deals the game with this number."""
    if number < FIRST_MERSENNE_NUMBER:
        deck, pick = list(DECK), _congruential_picker(number)
    else:
        deck, pick = [rank + suit for suit in "CSHD" for rank in RANKS], _mersenne_picker(number)
    for last in range(len(deck) - 1, 0, -1):
        other = pick(last)
        deck[last], deck[other] = deck[other], deck[last]
    return tuple(reversed(deck))


def _congruential_picker(state: int) -> Callable[[int], int]:
    def pick(last: int) -> int:
        nonlocal state
        state = (214013 * state + 2531011) % 2**31
        return (state >> 16) % (last + 1)

    return pick


def _mersenne_picker(number: int) -> Callable[[int], int]:
    generator = random.Random(number)
    return lambda last: int(generator.random() * (last + 1))
