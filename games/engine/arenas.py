"""An arena's scoring and pairing."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations, permutations
from typing import NamedTuple

WIN_POINTS, STREAK_POINTS = 2, 4
WINS_FOR_A_STREAK = 2

Pair = tuple[str, str]


class Score(NamedTuple):
    points: int = 0
    cards: int = 0
    streak: int = 0  # wins in a row

    def after(self, has_won: bool, cards: int) -> "Score":
        if not has_won:
            return Score(self.points, self.cards + cards, 0)
        won = STREAK_POINTS if self.streak >= WINS_FOR_A_STREAK else WIN_POINTS
        return Score(self.points + won, self.cards + cards, self.streak + 1)


def race_winner(places: Mapping[str, int]) -> str | None:
    """Return who won a race of two, or None for a tie."""
    firsts = [player for player, place in places.items() if place == 1]
    return firsts[0] if len(firsts) == 1 else None


def pair_up(
    waiting: Sequence[str], ranks: Mapping[str, int], may_meet: Callable[[str, str], bool]
) -> list[Pair]:
    """Pair each waiting player, in order, with the free one who is nearest in the table."""
    pairs, left_over, free = [], [], list(waiting)
    while free:
        player = free.pop(0)
        nearest_first = sorted(free, key=lambda other: abs(ranks[other] - ranks[player]))
        if rival := next((other for other in nearest_first if may_meet(player, other)), None):
            free.remove(rival)
            pairs.append((player, rival))
        else:
            left_over.append(player)
    for one, other in combinations(left_over, 2):
        if one in left_over and other in left_over and _fit_in(one, other, pairs, may_meet):
            left_over.remove(one)
            left_over.remove(other)
    return pairs


def _fit_in(one: str, other: str, pairs: list[Pair], may_meet: Callable[[str, str], bool]) -> bool:
    """Split a pair to give opponents to two players who may not meet. Return whether one could."""
    for pair in reversed(pairs):
        for first, second in permutations(pair):
            if may_meet(first, one) and may_meet(second, other):
                pairs.remove(pair)
                pairs += [(first, one), (second, other)]
                return True
    return False
