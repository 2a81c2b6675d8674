"""How well ratings find out players of known strength."""

from statistics import median

from tests.support.league import simulate

from .table import Row

_SEEDS = range(1, 10)


async def ratings() -> list[Row]:
    rows = []
    for races in (10, 30, 100):
        runs = [simulate(seed, races) for seed in _SEEDS]
        correlation = median(run.rank_correlation for run in runs)
        ordered = 100 * median(run.ordered_pairs for run in runs)
        rows.append(Row(f"Ratings after {races} races each: rank correlation", correlation))
        rows.append(Row("  pairs 100 or more points apart, in the right order", ordered, "%"))
    return rows
