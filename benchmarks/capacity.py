"""What one worker holds when races begin and end, and what the parts of a race cost."""

import asyncio
import sys
from contextlib import ExitStack
from functools import partial
from time import perf_counter

from .loads import connect, p99, paced
from .regulars import Regular
from .service import alternate
from .sockets import Socket
from .table import Row
from .targets import Target, baseline, product
from .visitor import Visitor

_P99_MS = 100
# Arrivals are slow enough to leave no backlog of their own in what is measured.
_STEP, _ARRIVALS_A_SECOND, _SETTLE_S, _MEASURE_S = 125, 6, 8, 20
_ENDLESS_STEP, _MOST_PLAYERS = 500, 6000
_WINNABLE = {"DUCHESS_POOL_SIZE": "40"}


async def capacity() -> list[Row]:
    with product(env=_WINNABLE) as target:
        await _until_deals_are_stocked(target)
        whole, wait = await _hold_whole_races(target)
    with product() as target:
        endless = await _hold_endless_races(target)
    return [
        Row(f"Players held at a p99 of {_P99_MS} ms, in whole races", whole),
        Row("  their p99", wait, " ms"),
        Row("  in races that never end", endless),
        Row("  the first against the second", 100 * whole / endless, "%", at_least=60),
    ]


async def _hold_whole_races(target: Target) -> tuple[int, float]:
    """Adds players in steps, until one fails. Returns the last that held, and its p99."""
    waits: list[float] = []
    players: list[asyncio.Task[None]] = []
    held = (0, 0.0)
    try:
        while len(players) < _MOST_PLAYERS:
            for _ in range(_STEP):
                players.append(asyncio.create_task(Regular(target.port, waits).race_forever()))
                await asyncio.sleep(1 / _ARRIVALS_A_SECOND)
            await asyncio.sleep(_SETTLE_S)
            waits.clear()
            await asyncio.sleep(_MEASURE_S)
            failures = [repr(player.exception()) for player in players if player.done()]
            # Players who are kept waiting for a race make no moves, and are not being served.
            rate = len(waits) / _MEASURE_S / len(players)
            said = f"p99 {p99(waits):.0f} ms, {rate:.2f} moves a second each"
            print(f"{len(players)} players: {said}", *failures[:1], file=sys.stderr)
            if failures or rate < 0.7 or p99(waits) > _P99_MS:
                break
            held = (len(players), p99(waits))
    finally:
        for player in players:
            player.cancel()
        await asyncio.gather(*players, return_exceptions=True)
    return held


async def _hold_endless_races(target: Target) -> int:
    players: list[Socket] = []
    while len(players) < _MOST_PLAYERS:
        players += await connect(target, target.seed(_ENDLESS_STEP // 2))
        try:
            wait = p99((await paced(players, 10)).answers)
        except AssertionError:  # some were still unanswered
            wait = float("inf")
        print(f"{len(players)} players, never ending: p99 {wait:.0f} ms", file=sys.stderr)
        if wait > _P99_MS:
            return len(players) - _ENDLESS_STEP
    return len(players)


async def requests() -> list[Row]:
    with ExitStack() as stack:
        stock, ours = stack.enter_context(baseline("stock")), stack.enter_context(product())
        host, guest = Visitor(ours.port), Visitor(ours.port)
        for visitor in (host, guest):
            await visitor.arrive()

        async def cost(target: Target, visitor: Visitor, method: str, paths: list[str]) -> float:
            before = target.cpu_seconds()
            for path in paths:
                await visitor.insist(method, path)
            return (target.cpu_seconds() - before) / len(paths) * 1000

        async def of_races(method: str, action: str) -> float:
            made = [(await host.api("POST", "/races"))["id"] for _ in range(150)]
            return await cost(
                ours, guest, method, [f"/api/v1/races/{each}{action}" for each in made]
            )

        row, read, join = await alternate(
            partial(cost, stock, Visitor(stock.port), "GET", ["/rows/1"] * 150),
            partial(of_races, "GET", ""),
            partial(of_races, "POST", "/join"),
            times=3,
        )
    return [
        Row("CPU for a stock DRF view that reads one row", row, " ms"),
        Row("  reading a race, against that", read / row, "×", 1),
        Row("  joining a race, against that", join / row, "×", 2),
    ]


async def whole_race(pairs: int = 20) -> list[Row]:
    """Moves come one at a time on both sides, so that neither gains by batching them."""
    with baseline("bare") as bare, product(env=_WINNABLE) as ours:
        players = [Regular(ours.port, [], move_s=0.05) for _ in range(2 * pairs)]
        for player in players:
            await player.visitor.arrive()
        moves = 0

        async def race() -> float:
            nonlocal moves
            await _until_deals_are_stocked(ours)
            before = ours.cpu_seconds()
            moves = sum(
                await asyncio.gather(*(each.race(asks_for_analysis=False) for each in players))
            )
            await _until_deals_are_stocked(ours)
            return (ours.cpu_seconds() - before) / pairs * 1000

        async def same_moves() -> float:
            sockets = [await Socket.open(bare.port, f"{perf_counter()}", "x")]
            sockets.append(await Socket.open(bare.port, sockets[0].race_id, "x"))
            answered, before = asyncio.Queue[int](), bare.cpu_seconds()
            for number in range(moves):
                sockets[number % 2].on_game = answered.put_nowait
                sockets[number % 2].move()
                await answered.get()
                await asyncio.sleep(0.001)
            return (bare.cpu_seconds() - before) / pairs * 1000

        whole, least = await alternate(race, same_moves, times=2)
    return [
        Row("CPU for a whole race of two, with the solver's for its deal", whole, " ms"),
        Row("  against bare ASGI for the same moves", whole / least, "×", 8),
    ]


async def _until_deals_are_stocked(target: Target) -> None:
    while True:
        before = target.cpu_seconds(helpers_only=True)
        await asyncio.sleep(1.5)
        if target.cpu_seconds(helpers_only=True) - before < 0.05:
            return
