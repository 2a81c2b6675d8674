"""The benchmarks of the service. Ratios compare rounds that alternate within one run."""

import asyncio
import sys
from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from functools import partial
from statistics import median
from subprocess import PIPE
from time import perf_counter

import httpx

from tests.support.lines import CYCLE
from tests.support.stores import Postgres, Redis, stores_are_installed

from .loads import connect, cpu_per_move, p99, paced
from .sockets import Socket
from .table import Row
from .targets import Target, bare_asgi, product

Round = Callable[[], Awaitable[float]]


async def alternate(*rounds: Round, times: int = 5) -> list[float]:
    """The median of each, after one round of each to warm up."""
    results = [[await each() for each in rounds] for _ in range(times + 1)]
    return [median(column) for column in zip(*results[1:], strict=True)]


async def closed_loop(target: Target, moves: int = len(CYCLE), **races: int) -> Round:
    return partial(cpu_per_move, target, await connect(target, target.seed(50, **races)), moves)


async def cost() -> list[Row]:
    with ExitStack() as stack:
        rounds = [
            await closed_loop(stack.enter_context(bare_asgi())),
            await closed_loop(stack.enter_context(product())),
        ]
        if stores_are_installed():
            stores = [stack.enter_context(Postgres()), stack.enter_context(Redis())]
            rounds.append(await closed_loop(stack.enter_context(product(stores))))
        else:
            print("Install PostgreSQL and Redis to measure them too.", file=sys.stderr)
        bare, sqlite, *postgres = await alternate(*rounds)
    rows = [
        Row("CPU per move, 50 races of 2: bare ASGI", bare, " µs"),
        Row("  Duchess Race on SQLite", sqlite, " µs"),
        Row("    against bare ASGI", sqlite / bare, "×", at_most=2.5),
    ]
    for cpu in postgres:
        rows.append(Row("  Duchess Race on PostgreSQL and Redis, with their CPU", cpu, " µs"))
        rows.append(Row("    against bare ASGI", cpu / bare, "×", at_most=4))
    return rows


async def latency() -> list[Row]:
    with product() as target:
        races = target.seed(1000)
        resting = target.memory_kib()
        players = await connect(target, races)
        found = await paced(players, 30, pairs=True)
        per_socket = (target.memory_kib() - resting) / len(players)
    return [
        Row("2,000 players, a move a second: p99 to the answer", p99(found.answers), " ms", 50),
        Row("  p99 to the opponent's progress", p99(found.progress), " ms", 50),
        Row("  memory per socket", per_socket, " KiB", 64),
    ]


async def growth() -> list[Row]:
    async def listing(target: Target, token: str) -> float:
        headers = {"Authorization": f"Bearer {token}"}
        async with httpx.AsyncClient(base_url=target.server.url, headers=headers) as client:
            began = perf_counter()
            for query in ["", "status=finished", "status=waiting"] * 10:
                (await client.get(f"/api/v1/races?{query}")).raise_for_status()
            return perf_counter() - began

    with product() as small, product() as large:
        tokens = [
            target.seed(1, finished=count)[0][1][0]
            for target, count in ((small, 10_000), (large, 100_000))
        ]
        in_small, in_large = await alternate(await closed_loop(small), await closed_loop(large))
        lists = await alternate(
            partial(listing, small, tokens[0]), partial(listing, large, tokens[1])
        )

        # Each round needs new games, to take in move 40 and move 4,000.
        async def around(seq: int) -> float:
            races = small.seed(10, played=seq // len(CYCLE) * len(CYCLE))
            return await cpu_per_move(small, await connect(small, races), len(CYCLE))

        early, late = await alternate(partial(around, 40), partial(around, 4000))
    return [
        Row("CPU for move 4,000 against move 40", late / early, "×", 1.2),
        Row("100,000 races stored against 10,000: CPU per move", in_large / in_small, "×", 1.2),
        Row("  time to list races", lists[1] / lists[0], "×", 1.2),
    ]


async def spectators(seconds: int = 10) -> list[Row]:
    alone: list[float] = []
    watched: list[float] = []
    with product() as target:
        races = target.seed(1, seats=64)
        players = await connect(target, races)
        for _ in range(3):
            alone += (await paced(players, seconds)).answers
            arguments = ["-m", "benchmarks.crowd", str(target.port), races[0][0], "1000"]
            crowd = await asyncio.create_subprocess_exec(
                sys.executable, *arguments, stdin=PIPE, stdout=PIPE
            )
            assert crowd.stdout is not None
            await crowd.stdout.readline()
            watched += (await paced(players, seconds)).answers
            share = int((await crowd.communicate(b""))[0]) / (len(players) * seconds)
            await asyncio.sleep(1)
    return [
        Row("One race of 64: p99 to the answer, unwatched", p99(alone), " ms"),
        Row("  with 1,000 spectators", p99(watched), " ms"),
        Row("    against unwatched", p99(watched) / p99(alone), "×", 2),
        Row("    share of moves that the worst-served spectator saw", share * 100, "%"),
    ]


async def memory() -> list[Row]:
    async def race(client: httpx.AsyncClient, token: str, times: int) -> None:
        for _ in range(times):
            made = await client.post("/races", json={"seats": 1, "countdown_s": 0})
            await client.post(f"/races/{made.json()['id']}/ready")
            player = await Socket.open(target.port, made.json()["id"], token)
            answered = asyncio.Queue[int]()
            player.on_game = answered.put_nowait
            for move in ("r1-f", "draw", "stop"):
                player.move(move)
                await answered.get()
            player.transport.close()

    async def resting_after(races: int) -> float:
        url, headers = f"{target.server.url}/api/v1", {"Authorization": f"Bearer {token}"}
        async with httpx.AsyncClient(base_url=url, headers=headers, timeout=60) as client:
            await asyncio.gather(*(race(client, token, races // 2) for _ in range(2)))
        await asyncio.sleep(12)
        return target.memory_kib() / 1024

    with product() as target:
        token = target.seed(1)[0][1][0]
        before, after = await resting_after(500), await resting_after(10_000)
    return [
        Row("Resting memory, after 500 races to warm up", before, " MiB"),
        Row("  after 10,000 more, against that", after / before, "×", 1.1),
    ]
