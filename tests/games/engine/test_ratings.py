import math

import pytest

from games.engine.ratings import Ledger, Outcome, Skill
from tests.support.league import DAY_MS, simulate

ANN_WINS = [Outcome("ann", 1, 52), Outcome("bob", 2, 0)]


def test_a_first_win_moves_both_as_the_published_formula_says():
    variance = 240**2 + 6**2
    gain = variance / math.sqrt(2 * (variance + 120**2)) / 2
    ledger = Ledger()
    assert ledger.record(0, ANN_WINS) == {"ann": (1500, 1576), "bob": (1500, 1424)}
    assert ledger.skills["ann"].mu == pytest.approx(1500 + gain)


def test_a_dead_heat_draws_unequal_ratings_together():
    ledger = Ledger()
    ledger.skills = {"ann": Skill(1700, 100, 20), "bob": Skill(1400, 100, 20)}
    changes = ledger.record(0, [Outcome("ann", 1, 5), Outcome("bob", 1, 5)])
    assert changes == {"ann": (1700, 1687), "bob": (1400, 1413)}


def test_meetings_count_again_only_as_old_ones_age():
    ledger = Ledger()
    counted = [day for day in range(40) if ledger.record(day * DAY_MS, ANN_WINS)]
    assert counted == [0, 1, 2, 3, 4, 30, 31, 32, 33, 34]
    assert ledger.record(39 * DAY_MS, [Outcome("ann", 1, 52), Outcome("cat", 2, 0)])


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_ratings_recover_known_strengths(seed):
    early, late = simulate(seed, races_each=10), simulate(seed, races_each=60)
    assert 0.6 < early.rank_correlation < late.rank_correlation
    assert late.rank_correlation > 0.9
    assert late.ordered_pairs > 0.95


def test_a_dead_heat_between_equals_moves_neither():
    changes = Ledger().record(0, [Outcome("ann", 1, 5), Outcome("bob", 1, 5)])
    assert changes == {"ann": (1500, 1500), "bob": (1500, 1500)}
