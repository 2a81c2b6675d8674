"""Many doing one thing at once: what it does to everyone else's moves, and how long it takes."""

import asyncio
import json
import random
import secrets
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from subprocess import PIPE
from time import perf_counter

from .loads import p99
from .regulars import Regular
from .table import Row
from .targets import Target, product
from .visitor import PageSocket, Visitor, guests_of

_BYSTANDERS, _CALM_S, _RECOVERY_S = 200, 8, 5

Rush = Callable[[], Awaitable[object]]


async def rushes() -> list[Row]:
    with product(env={"DUCHESS_POOL_SIZE": "60"}) as target:
        command = [sys.executable, "-m", "benchmarks.bystanders", str(target.port)]
        bystanders = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, limit=2**24
        )

        async def tell(line: object) -> bytes:
            assert bystanders.stdin is not None
            assert bystanders.stdout is not None
            bystanders.stdin.write(f"{json.dumps(line)}\n".encode())
            return await bystanders.stdout.readline()

        await tell(target.seed(_BYSTANDERS // 2))
        preparations = {
            "300 join the queue": _queue,
            "40 first visits": _first_visits,
            "40 sign-ups": _sign_ups,
            "50 requests for a profile of 5,000 races": _profiles,
            "600 connections send half a request": _half_requests,
            "50 read a daily table of 20,000": _daily_table,
            "6 ask first for a replay of 64 × 5,000 moves": _long_replay,
            "200 races against bots begin": _bot_races,
        }
        calm = p99(json.loads(await tell(_CALM_S)))
        rows = [Row(f"{_BYSTANDERS} players' moves: p99 when calm", calm, " ms")]
        for name, prepare in preparations.items():
            rush, waits = await prepare(target), []
            # Seeding can lock the database for seconds. Recovery from that is not the rush.
            await tell(_RECOVERY_S)
            rushing = asyncio.create_task(_timed(rush))
            while not rushing.done():
                waits += json.loads(await tell(3))  # which fails if a move is refused
            rows.append(Row(f"  while {name}, against that", p99(waits) / calm, "×", 10))
            rows.append(Row("    until the last of them is served", rushing.result(), " s"))
        bystanders.kill()
    return rows


async def _timed(rush: Rush) -> float:
    began = perf_counter()
    await rush()
    return perf_counter() - began


def _all_get(target: Target, path: str, count: int) -> Rush:
    return lambda: asyncio.gather(*(Visitor(target.port).insist("GET", path) for _ in range(count)))


async def _queue(target: Target) -> Rush:
    players = [Regular(target.port, []) for _ in range(300)]
    for player in players:
        await player.visitor.arrive()

    async def join(player: Regular) -> None:
        await asyncio.sleep(random.random())
        await player.find_match()
        player.visitor.close()

    return lambda: asyncio.gather(*map(join, players))


async def _first_visits(target: Target) -> Rush:
    [host] = await guests_of(target.port, 1)
    path = f"/races/{(await host.api('POST', '/races'))['id']}"
    return lambda: asyncio.gather(*(Visitor(target.port).open(path) for _ in range(40)))


async def _sign_ups(target: Target) -> Rush:
    def sign_up() -> Awaitable[object]:
        account = {"name": secrets.token_hex(8), "password": secrets.token_hex(8)}
        return Visitor(target.port).api("POST", "/users", **account)

    return lambda: asyncio.gather(*(sign_up() for _ in range(40)))


async def _profiles(target: Target) -> Rush:
    path = f"/players/{target.store('veteran', 5000)[0]}"
    return _all_get(target, path, 50)


async def _daily_table(target: Target) -> Rush:
    target.store("tables", 20_000)
    return _all_get(target, "/daily", 50)


async def _long_replay(target: Target) -> Rush:
    return _all_get(target, f"/api/v1/races/{target.store('long_race', 64, 5000)}/replay", 6)


async def _half_requests(target: Target) -> Rush:
    async def stall() -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", target.port)
        writer.write(b"GET / HTTP/1.1\r\nHost: 127")
        with suppress(OSError):
            await asyncio.wait_for(reader.read(), 60)
        writer.close()

    return lambda: asyncio.gather(*(stall() for _ in range(600)))


async def _bot_races(target: Target) -> Rush:
    lobbies = []
    for host in await guests_of(target.port, 200):
        race_id = (await host.api("POST", "/races", countdown_s=0))["id"]
        await host.api("POST", f"/races/{race_id}/bots", level=2)
        lobbies.append((host, race_id, await host.connect(f"/races/{race_id}")))

    async def begin(host: Visitor, race_id: str, socket: PageSocket) -> None:
        moved = asyncio.Event()
        socket.on_progress = lambda seq: moved.set()
        await host.api("POST", f"/races/{race_id}/ready")
        await moved.wait()

    return lambda: asyncio.gather(*(begin(*lobby) for lobby in lobbies))
