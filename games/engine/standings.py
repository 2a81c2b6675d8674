"""Places in a race, and points in a series."""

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
    """Return each result's place. The most cards wins, and the earlier time breaks a tie."""
    return ranks([(-result.best, result.best_ms) for result in results])


def is_settled(ended: Result, playing: Result) -> bool:
    """Return whether the places in a race of two are final while one player is still playing.

    They are if the player who has ended won the game, or has already been overtaken.
    """
    return ended.best == len(DECK) or places([ended, playing]) == [2, 1]


def ranks(keys: Sequence[tuple[int, ...]]) -> list[int]:
    """Return each key's rank, with the lowest key first. Equal keys share a rank (1, 1, 3)."""
    order = sorted(keys)
    return [1 + bisect_left(order, key) for key in keys]


def points(race_places: Sequence[int], absent: int) -> list[int]:
    """Return the points that each player earns from their place in one round of a series.

    A player gets one point for each player who placed lower, and one for each who was absent.
    """
    return [absent + sum(other > place for other in race_places) for place in race_places]
