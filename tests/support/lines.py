"""Known deals and move sequences, including a complete win."""

from itertools import accumulate

from games.engine import rules
from games.engine.deals import deal
from games.engine.variants import DUCHESS

SEED = "winter"

_LINE = """
r3-f r1-t2 r1-t4 draw w-t2 r1-t2 t4-t2 r4-t4 r4-f r4-f r2-f draw draw w-t3 draw draw draw draw
w-f r2-f draw w-t2 t3-t2 r2-t3 draw draw draw w-t1 t4-t1 draw r3-t4 r3-t2 t2-t4 w-t2 draw draw
w-t2 draw draw w-t1 draw draw draw w-f draw w-f draw draw draw draw draw draw w-f draw w-f draw
w-t3 t2-t3 w-t2 draw w-t1 t3-t1 w-t3 draw w-f draw draw draw w-f draw draw w-f t1-f t1-f t2-f
w-t2 draw redeal draw draw w-f draw draw w-f t4-f t4-f draw draw w-f t4-f draw w-f draw draw
w-t3 draw draw w-f t4-f t4-f draw w-f t1-f t1-f t2-f t4-f t4-f w-t2 draw w-f draw draw w-f w-f
t1-f t4-f t1-f t4-f w-f w-f t2-f t1-f t4-f t3-f t1-f w-f w-f t1-f t4-f draw w-f t3-f
"""
WIN = _LINE.split()

# The moves after which a page finishes the game by itself.
_POSITIONS = accumulate(WIN, rules.apply, initial=deal(DUCHESS, SEED))
UP_TO_THE_SWEEP = WIN[
    : next(at for at, each in enumerate(_POSITIONS) if each.score + len(rules.sweep(each)) == 52)
]

# Another deal, and five cards played up on it.
OTHER_SEED = "spring"
OTHER_START = ["r4-f", "draw", "draw", "t2-f", "w-f", "draw", "t1-f", "w-f"]

# A real game up to its last card, then over again, so that a load can run for as long as it needs.
CYCLE = [*WIN[:-1], "restart"]


def move_at(seq):
    return CYCLE[(seq - 1) % len(CYCLE)]


def position_after(moves):
    position = deal(DUCHESS, SEED)
    for move in moves:
        position = rules.apply(position, move)
    return position


def first_moment(condition):
    """Return how many moves of WIN it takes for the position to meet the condition."""
    return next(count for count in range(1, len(WIN)) if condition(position_after(WIN[:count])))


CLEARLY_WON = first_moment(lambda position: position.score + len(rules.sweep(position)) == 52)
