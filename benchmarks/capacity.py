"""What one worker holds when races begin and end."""

import asyncio
import statistics
import sys
from typing import NamedTuple

from .loads import connect, p99, paced
from .regulars import Regular
from .sockets import Socket
from .table import Row
from .targets import WINNABLE, Target, product

P99_MS, START_S = 100, 10
_STEP, _ARRIVALS_A_SECOND = 125, 6
# A step's first visits leave a backlog, and those who came together finish together. So it
# is measured once they have settled, and for as long as a race lasts.
_SETTLE_S, _MEASURE_S = 30, 120
ENDLESS_STEP, MOST_PLAYERS = 500, 6000


async def capacity() -> list[Row]:
    with product(env=WINNABLE) as target:
        await target.until_deals_are_stocked()
        whole = await _hold_whole_races(target)
    with product() as target:
        endless = await hold_endless_races(target)
    return [
        Row(f"Players held at a p99 of {P99_MS} ms, in whole races", whole.players),
        Row("  their p99", whole.p99_ms, " ms"),
        Row("  nine in ten were racing again within", whole.start_s, " s"),
        Row("  in races that never end", endless),
        Row("  the first against the second", 100 * whole.players / endless, "%", at_least=60),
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


async def _hold_whole_races(target: Target) -> _Step:
    """Adds players in steps, until one fails. Returns the last that held."""
    waits: list[float] = []
    players: dict[Regular, asyncio.Task[None]] = {}
    held = _Step(0, 0, 0, 0, 0)
    try:
        while len(players) < MOST_PLAYERS:
            for _ in range(_STEP):
                player = Regular(target.port, waits)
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


async def hold_endless_races(target: Target) -> int:
    players: list[Socket] = []
    while len(players) < MOST_PLAYERS:
        players += await connect(target, target.seed(ENDLESS_STEP // 2))
        try:
            wait = p99((await paced(players, 10)).answers)
        except AssertionError:  # some were still unanswered
            wait = float("inf")
        print(f"{len(players)} players, never ending: p99 {wait:.0f} ms", file=sys.stderr)
        if wait > P99_MS:
            return len(players) - ENDLESS_STEP
    return len(players)
