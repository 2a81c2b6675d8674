"""What one worker holds when races begin and end."""

import asyncio
import os
import statistics
import sys
from functools import partial
from typing import NamedTuple

from .loads import p99
from .regulars import Regular, RegularOfVersion11
from .service import alternate
from .table import Row
from .targets import WINNABLE, Target, product

P99_MS, START_S = 100, 10
_FIRST_STEP, _STEP, _ARRIVALS_A_SECOND = int(os.environ.get("PLAYERS", 500)), 125, 6
# A step's first visits leave a backlog, and those who came together finish together. So it
# is measured once they have settled, and for about as long as a race lasts.
_SETTLE_S, _MEASURE_S = 30, 90
_MAX_PLAYERS = 6000
_RELEASE = "cd187a1"  # version 1.1


async def capacity() -> list[Row]:
    """Find how many players today's code holds, and how many version 1.1 does."""
    with product(env=WINNABLE) as target:
        today = await _hold_whole_races(target, Regular)
    with product(env=WINNABLE, release=_RELEASE) as target:
        before = await _hold_whole_races(target, RegularOfVersion11)
    return [
        Row(f"Players held at a p99 of {P99_MS} ms, in whole races", today.players),
        Row("  their p99", today.p99_ms, " ms"),
        Row("  nine in ten were racing again within", today.start_s, " s"),
        Row("  held by version 1.1", before.players),
        Row(
            "  today's against that", 100 * today.players / (before.players or 1), "%", at_least=75
        ),
    ]


async def whole_race(pairs: int = 20) -> list[Row]:
    """Measure the CPU that a quick match takes, with its moves and the search for its deal."""

    async def cpu_ms(target: Target, players: list[Regular]) -> float:
        await target.until_deals_are_stocked()
        before = target.cpu_seconds()
        await asyncio.gather(*(each.race(asks_for_analysis=False) for each in players))
        await target.until_deals_are_stocked()
        return (target.cpu_seconds() - before) / pairs * 1000

    with product(env=WINNABLE) as ours, product(env=WINNABLE, release=_RELEASE) as released:
        rounds = []
        for target, kind in ((ours, Regular), (released, RegularOfVersion11)):
            players = [kind(target.port, [], move_s=0.05) for _ in range(2 * pairs)]
            for player in players:
                await player.visitor.arrive()
            rounds.append(partial(cpu_ms, target, players))
        today, before = await alternate(*rounds, times=2)
    return [
        Row("CPU for a whole race of two, with the solver's for its deal", today, " ms"),
        Row("  against version 1.1", today / before, "×"),
    ]


class _Step(NamedTuple):
    players: int
    p99_ms: float
    start_s: float  # nine in ten were racing this soon after asking for a match
    moves_each: float  # a second
    races: float  # begun in a second

    @property
    def is_held(self) -> bool:
        """Moves come first, so an overloaded worker still answers them: its lobby is what lags."""
        return self.p99_ms <= P99_MS and self.start_s <= START_S and self.moves_each >= 0.7

    def __str__(self) -> str:
        return (
            f"{self.players} players: p99 {self.p99_ms:.0f} ms, {self.moves_each:.2f} moves a "
            f"second each, {self.races:.1f} races a second, begun within {self.start_s:.1f} s"
        )


async def _hold_whole_races(target: Target, kind: type[Regular]) -> _Step:
    """Add players in steps until a step fails, and return the last that held."""
    await target.until_deals_are_stocked()
    waits: list[float] = []
    players: dict[Regular, asyncio.Task[None]] = {}
    held = _Step(0, 0, 0, 0, 0)
    try:
        while len(players) < _MAX_PLAYERS:
            for _ in range(_STEP if players else _FIRST_STEP):
                player = kind(target.port, waits)
                players[player] = asyncio.create_task(player.race_forever())
                await asyncio.sleep(1 / _ARRIVALS_A_SECOND)
            await asyncio.sleep(_SETTLE_S)
            step = await _measure(list(players), waits)
            failures = [repr(each.exception()) for each in players.values() if each.done()]
            print(step, *failures[:1], file=sys.stderr)
            if failures or not step.is_held:
                break
            held = step
    finally:
        for each in players.values():
            each.cancel()
        await asyncio.gather(*players.values(), return_exceptions=True)
    return held


async def _measure(players: list[Regular], waits: list[float]) -> _Step:
    for gathered in (waits, *(player.starts for player in players)):
        gathered.clear()
    await asyncio.sleep(_MEASURE_S)
    starts = [start for player in players for start in player.starts]
    return _Step(
        players=len(players),
        p99_ms=p99(waits),
        start_s=statistics.quantiles(starts, n=10)[-1],
        moves_each=len(waits) / _MEASURE_S / len(players),
        races=len(starts) / 2 / _MEASURE_S,
    )
