"""The most that `capacity` could reach by making a race's own work free.

Races never end. Beside them runs a stand-in for each race that so many players would begin: as
many requests and sockets, but all of the cheapest kind, and with nothing written or solved.
"""

import asyncio
import math
import random
import statistics
import sys
from time import perf_counter

from .capacity import ENDLESS_STEP, MOST_PLAYERS, P99_MS, START_S, hold_endless_races
from .loads import connect, p99, paced
from .sockets import Socket
from .table import Row
from .targets import Target, product
from .visitor import Visitor, guests_of

# The least that two `Regular` players ask for in a race, and how often they begin one.
_REQUESTS, _SOCKETS, _RACE_EVERY_S = 13, 6, 115
_MEASURE_S, _GUESTS = 60, 200


async def ceiling() -> list[Row]:
    with product() as target:
        held = await _hold_with_stand_ins(target)
    with product() as target:
        endless = await hold_endless_races(target)
    return [
        Row("Players held beside the cheapest stand-ins for their races", held),
        Row("  in races that never end", endless),
        Row("  the first against the second", 100 * held / endless, "%"),
    ]


async def _hold_with_stand_ins(target: Target) -> int:
    guests = await guests_of(target.port, _GUESTS)
    race_id = (await guests[0].api("POST", "/races"))["id"]
    players: list[Socket] = []
    while len(players) < MOST_PLAYERS:
        players += await connect(target, target.seed(ENDLESS_STEP // 2))
        count = round(len(players) / 2 / _RACE_EVERY_S * _MEASURE_S)
        stand_ins = asyncio.gather(
            *(_stand_in(guests[index % _GUESTS], race_id) for index in range(count))
        )
        wait_ms = p99((await paced(players, _MEASURE_S)).answers)
        took_s = statistics.quantiles(await stand_ins, n=10)[-1]
        print(f"{len(players)} players: p99 {wait_ms:.0f} ms, {took_s:.1f} s", file=sys.stderr)
        if not (wait_ms <= P99_MS and took_s <= START_S):
            return len(players) - ENDLESS_STEP
    return len(players)


async def _stand_in(guest: Visitor, race_id: str) -> float:
    """Begins at some moment of the step. Returns how many seconds it took."""
    await asyncio.sleep(random.random() * _MEASURE_S)
    began, visitor = perf_counter(), Visitor(guest.port)
    visitor.cookies = guest.cookies
    try:
        for _ in range(_REQUESTS):
            await visitor.api("GET", f"/races/{race_id}")
        for _ in range(_SOCKETS):
            await (await visitor.connect("/events")).until("inbox")
            visitor.close_sockets()
    except ConnectionError:  # turned away
        return math.inf
    finally:
        visitor.close()
    return perf_counter() - began
