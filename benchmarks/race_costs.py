"""What a whole race costs in CPU, and what its requests do."""

import asyncio
from contextlib import ExitStack
from functools import partial
from time import perf_counter

from .regulars import Regular
from .service import alternate
from .sockets import Socket
from .table import Row
from .targets import WINNABLE, Target, baseline, product
from .visitor import Visitor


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
    with baseline("bare") as bare, product(env=WINNABLE) as ours:
        players = [Regular(ours.port, [], move_s=0.05) for _ in range(2 * pairs)]
        for player in players:
            await player.visitor.arrive()
        moves = 0

        async def race() -> float:
            nonlocal moves
            await ours.until_deals_are_stocked()
            before = ours.cpu_seconds()
            moves = sum(
                await asyncio.gather(*(each.race(asks_for_analysis=False) for each in players))
            )
            await ours.until_deals_are_stocked()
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
