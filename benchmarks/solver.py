"""The benchmarks of the solver, the difficulty bands and the bots."""

import asyncio
import json
import os
import subprocess
import sys
from collections import defaultdict
from statistics import mean
from time import perf_counter, process_time
from typing import Any

from games.engine import rules
from games.engine.deals import deal
from games.engine.variants import DUCHESS
from games.solver import jobs
from games.solver.solve import solve
from tests.support.reference import reference

from .loads import connect, p99, paced
from .table import Row
from .targets import product


def _verdicts() -> list[dict[str, Any]]:
    jobs.solve_deal("duchess", "compile")
    rows: list[dict[str, Any]] = reference("duchess_verdicts.jsonl")
    return rows[: int(os.environ.get("DEALS", len(rows)))]


async def solving() -> list[Row]:
    rows, began = _verdicts(), process_time()
    found = [jobs.solve_deal("duchess", row["seed"]) for row in rows]
    seconds = (process_time() - began) / len(rows) * 100
    pairs = [
        (ours["bases"][fan], theirs)
        for ours, row in zip(found, rows, strict=True)
        for fan, theirs in row["bases"].items()
    ]
    assert not any(set(pair) == {"win", "loss"} for pair in pairs), "a verdict is contradicted"
    plain, fast = _search_rate(compiled=False), _search_rate(compiled=True)
    return [
        Row(
            f"Solver on {len(rows)} deals, none contradicted: deals decided",
            100 * mean(each["winnable"] is not None for each in found),
            "%",
            at_least=99,
        ),
        Row("  deals won", sum(each["winnable"] is True for each in found)),
        Row(
            "  bases decided", 100 * mean(ours != "unknown" for ours, _ in pairs), "%", at_least=90
        ),
        Row("  time for 100 deals", seconds, " s", 30),
        Row("  positions a second", fast),
        Row("  against the same source as plain Python", fast / plain, "×", at_least=30),
    ]


def _search_rate(*, compiled: bool) -> float:
    environment = os.environ | {"NUMBA_DISABLE_JIT": str(int(not compiled))}
    return float(
        json.loads(
            subprocess.check_output([sys.executable, "-m", "benchmarks.solver"], env=environment)
        )
    )


def _wins(level: int, seed: str) -> bool:
    moves = jobs.bot_moves(deal(DUCHESS, seed), "full", level, level, [])
    return moves[-1] != "stop"  # with undo allowed, only a win ends a game by itself


async def bots() -> list[Row]:
    rows, below = [], 0.0
    for level in range(1, 6):
        rate = 100 * mean(_wins(level, f"bots {number}") for number in range(500))
        floor = max(below + 0.1, 65 if level == 5 else 0)
        rows.append(
            Row(f"Bot of level {level}: wins on 500 deals", rate, "%", at_least=round(floor, 1))
        )
        below = rate
    results = defaultdict(list)
    for seed, band, _ in jobs.grade("duchess", [f"bands {number}" for number in range(600)], True):
        results[band].append(_wins(3, seed))
    return rows + [
        Row(f"Level 3 on {len(results[band])} fresh {band} deals", 100 * mean(results[band]), "%")
        for band in ("easy", "medium", "hard")
    ]


async def searching() -> list[Row]:
    found = []
    for pool_size in ("0", "100000"):  # a pool that large keeps the solver busy throughout
        with product(env={"DUCHESS_POOL_SIZE": pool_size}) as target:
            players = await connect(target, target.seed(250))
            await asyncio.sleep(1)
            found.append(p99((await paced(players, 15)).answers))
    return [
        Row("500 players: p99 to the answer, solver idle", found[0], " ms"),
        Row("  solver busy", found[1], " ms", 50),
    ]


if __name__ == "__main__":
    starts = [rules.apply(deal(DUCHESS, f"pysol:{number}"), "r1-f") for number in range(1, 9)]
    solve(starts[0], 5000)
    solve(starts[1], 5000)
    began = perf_counter()
    print(sum(solve(start, 20_000).positions for start in starts) / (perf_counter() - began))
