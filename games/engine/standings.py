"""How a race is ranked."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Protocol

from .cards import DECK


class Result(Protocol):
    @property
    def best(self) -> int: ...
    @property
    def best_ms(self) -> int: ...


def places(results: Sequence[Result]) -> list[int]:
    """Each result's place: most cards first, then soonest."""
    return ranks([(-result.best, result.best_ms) for result in results])


def is_settled(ended: Result, playing: Result) -> bool:
    """Whether no further move can change the places of two players, of whom one has ended."""
    return ended.best == len(DECK) or places([ended, playing]) == [2, 1]


def ranks(keys: Sequence[tuple[int, ...]]) -> list[int]:
    """Lowest key first. Equals share a place (1, 1, 3)."""
    order = sorted(keys)
    return [1 + bisect_left(order, key) for key in keys]


def points(race_places: Sequence[int], absent: int) -> list[int]:
    """What each place in a round of a series scores: one for every player behind it or absent."""
    return [absent + sum(other > place for other in race_places) for place in race_places]
