"""A simulated league of players of known strength, for testing the accuracy of ratings."""

import random
from statistics import correlation, fmean
from typing import NamedTuple

from games.engine.ratings import Ledger, Outcome
from games.engine.standings import ranks

DAY_MS = 86_400_000


class Recovery(NamedTuple):
    rank_correlation: float
    ordered_pairs: float  # the share of pairs 100 points or more apart that are in the right order


def simulate(seed, races_each, players=200):
    """Pair players of similar rating each day, and return how well ratings match true strength."""
    chance, ledger = random.Random(seed), Ledger()
    strengths = {str(number): chance.gauss(1500, 200) for number in range(players)}

    def rating(player):
        return ledger.skills[player].mu if player in ledger.skills else 1500

    for day in range(races_each):
        queue = sorted(strengths, key=lambda player: rating(player) + chance.uniform(-100, 100))
        for pair in zip(queue[::2], queue[1::2], strict=True):
            # Elo's curve, not the model's own: 200 points stronger wins 76% of the time.
            odds = 10 ** ((strengths[pair[0]] - strengths[pair[1]]) / 400)
            winner, loser = pair if chance.random() < odds / (1 + odds) else pair[::-1]
            ledger.record(day * DAY_MS, [Outcome(winner, 1, 52), Outcome(loser, 2, 30)])

    true, found = (ranks([(of(each),) for each in strengths]) for of in (strengths.get, rating))
    apart = [(a, b) for a in strengths for b in strengths if strengths[a] - strengths[b] >= 100]
    return Recovery(correlation(true, found), fmean(rating(a) > rating(b) for a, b in apart))
