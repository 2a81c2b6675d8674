"""How a race is ranked."""

from collections.abc import Sequence
from typing import Protocol


class Result(Protocol):
    @property
    def best(self) -> int: ...
    @property
    def best_ms(self) -> int: ...


def places(results: Sequence[Result]) -> list[int]:
    """Each result's place: most cards first, then soonest. Equals share a place (1, 1, 3)."""
    keys = [(-result.best, result.best_ms) for result in results]
    return [1 + sum(other < key for other in keys) for key in keys]
