"""Many doing one thing at once: what it does to everyone else's moves, and how long it takes."""

import asyncio
import json
import random
import secrets
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime
from subprocess import PIPE
from time import perf_counter, time

from .loads import p99
from .regulars import Regular
from .table import Row
from .targets import Target, product
from .visitor import PageSocket, Visitor

_BYSTANDERS, _CALM_S = 200, 8
_PAGES_PATIENCE_S = 7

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
            "200 races against bots begin": _bot_races,
        }
        calm = p99(json.loads(await tell(_CALM_S)))
        rows = [Row(f"{_BYSTANDERS} players' moves: p99 when calm", calm, " ms")]
        for name, prepare in preparations.items():
            rush, waits = await prepare(target), []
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


async def _guests(target: Target, count: int) -> list[Visitor]:
    visitors = [Visitor(target.port) for _ in range(count)]
    for visitor in visitors:
        await visitor.insist("GET", "/")
        await visitor.insist("POST", "/guest")
    return visitors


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
    [host] = await _guests(target, 1)
    path = f"/races/{(await host.api('POST', '/races'))['id']}"
    return lambda: asyncio.gather(*(Visitor(target.port).open(path) for _ in range(40)))


async def _sign_ups(target: Target) -> Rush:
    def sign_up() -> Awaitable[object]:
        account = {"name": secrets.token_hex(8), "password": secrets.token_hex(8)}
        return Visitor(target.port).api("POST", "/users", **account)

    return lambda: asyncio.gather(*(sign_up() for _ in range(40)))


async def _profiles(target: Target) -> Rush:
    path = f"/players/{target.store('veteran', 5000)[0]}"
    return lambda: asyncio.gather(*(Visitor(target.port).insist("GET", path) for _ in range(50)))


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
    for host in await _guests(target, 200):
        race_id = (await host.api("POST", "/races", countdown_s=0))["id"]
        await host.api("POST", f"/races/{race_id}/bots", level=2)
        lobbies.append((host, race_id, await host.connect(f"/races/{race_id}")))

    async def begin(host: Visitor, race_id: str, socket: PageSocket) -> None:
        moved = asyncio.Event()
        socket.on_progress = lambda seq: moved.set()
        await host.api("POST", f"/races/{race_id}/ready")
        await moved.wait()

    return lambda: asyncio.gather(*(begin(*lobby) for lobby in lobbies))


async def restart(players: int = 1000) -> list[Row]:
    """Each is a race page, with that race's socket and an event socket."""
    with product() as target:
        guests, seats = await _guests(target, players), []
        for host, guest in zip(guests[::2], guests[1::2], strict=True):
            race_id = (await host.api("POST", "/races", countdown_s=0))["id"]
            await guest.api("POST", f"/races/{race_id}/join")
            await host.api("POST", f"/races/{race_id}/start")
            seats += [(host, race_id), (guest, race_id)]
        target.server.kill()
        began = perf_counter()
        target.server.launch()
        races = asyncio.gather(*(_get_back(each, f"/races/{race}", "game") for each, race in seats))
        inboxes = asyncio.gather(*(_get_back(each, "/events", "inbox") for each, _ in seats))
        last_race, last_inbox = [max(await each) - began for each in (races, inboxes)]
    return [
        Row(f"From a restart until {players:,} players have their games", last_race, " s", 10),
        Row("  and their event sockets", last_inbox, " s"),
    ]


async def _get_back(visitor: Visitor, path: str, greeting: str) -> float:
    """As `connection.js` does. Returns when."""
    for failures in range(12):
        await asyncio.sleep(min(0.2 * 2**failures, 3) * random.uniform(0.5, 1))
        with suppress(OSError):
            socket = await visitor.connect(path)
            try:
                await asyncio.wait_for(socket.until(greeting), _PAGES_PATIENCE_S)
            except TimeoutError:
                socket.transport.close()
            else:
                return perf_counter()
    raise AssertionError("a socket never got back")


async def club_round(players: int = 64) -> list[Row]:
    """From the series' page, with nothing of the race page in any cache."""
    with product() as target:
        host, *members = await _guests(target, 1 + players)
        series = await host.api(
            "POST", "/series", rounds=1, seats=players, play=False, countdown_s=5
        )
        path = f"/races/{series['races'][0]}"
        for member in members:
            await member.open(f"/series/{series['id']}")
            await member.api("POST", f"/series/{series['id']}/join")
            await member.connect("/events")
            await member.connect(path)

        async def enter(member: Visitor) -> float:
            await member.sockets[-1].until("race", lambda race: race["status"] != "waiting")
            await member.open(path)
            await member.connect("/events")
            await (await member.connect(path)).until("race")
            return time()

        entering = asyncio.gather(*map(enter, members))
        starts_at = datetime.fromisoformat((await host.api("POST", f"{path}/start"))["starts_at"])
        last = max(await entering) - starts_at.timestamp() + 5
    return [
        Row(f"A round of {players}: the last page is up, into a countdown of 5 s", last, " s", 5)
    ]
