"""`make bench`, or for some of them `make bench ARGS="cost latency"`."""

import sys
from typing import Any

import psutil
import uvloop

from config.tuning import tune_process

from . import (
    browser,
    capacity,
    events,
    ratings,
    returns,
    review,
    rushes,
    service,
    solver,
    tables,
    tournaments,
    training,
)
from .fair_play import flags, holds
from .library_client import library_cost
from .small_machine import small_machine
from .table import HEADING

_USUAL = [service.cost, service.latency, service.growth, service.spectators, service.memory]
_USUAL += [solver.solving, solver.bots, solver.searching, browser.dragging, ratings.ratings]
_USUAL += [review.hindsight, review.mistakes, events.events, holds, flags]
_USUAL += [capacity.capacity, capacity.whole_race, library_cost]
_USUAL += [rushes.rushes, returns.restart, returns.club_round, tables.tables]
_USUAL += [training.ladder, training.habits, training.progress_page]
_USUAL += [tournaments.arena, tournaments.knockout, small_machine]
BENCHMARKS = {each.__name__: each for each in _USUAL}
_NOISY = 0.05


def main(names: list[str]) -> int:
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"No benchmark {', '.join(unknown)}. Choose from {', '.join(BENCHMARKS)}.")
    tune_process()
    print(HEADING, flush=True)
    all_met = True
    for name in names or BENCHMARKS:
        before = psutil.cpu_times()
        for row in uvloop.run(BENCHMARKS[name]()):
            print(row, flush=True)
            all_met &= row.is_met
        if (stolen := _stolen_share(before, psutil.cpu_times())) > _NOISY:
            print(f"{name}: other virtual machines took {stolen:.0%} of the time.", file=sys.stderr)
    return 0 if all_met else 1


def _stolen_share(before: Any, after: Any) -> float:
    """Of the time that this machine wanted a processor. Only Linux says."""
    user, nice, system, stolen = (
        getattr(after, kind, 0) - getattr(before, kind, 0)
        for kind in ("user", "nice", "system", "steal")
    )
    return float(stolen / (user + nice + system + stolen or 1))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
