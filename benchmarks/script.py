"""The moves that every player in a load makes."""

from tests.support.lines import SEED, WIN

__all__ = ["CYCLE", "SEED", "move_at"]

# A real game up to its last card, then over again, so that a load can run for as long as it needs.
CYCLE: list[str] = [*WIN[:-1], "restart"]


def move_at(seq: int) -> str:
    return CYCLE[(seq - 1) % len(CYCLE)]
