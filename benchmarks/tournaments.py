"""The benchmarks of tournaments: a full arena's moves, and the wait between two races."""

import asyncio
import os
import random
from collections import defaultdict
from contextlib import suppress
from statistics import median
from time import perf_counter
from typing import Any

from .loads import p99
from .regulars import MOST_MOVES, Regular
from .table import Row
from .targets import WINNABLE, product
from .visitor import Visitor

_ARRIVALS_A_SECOND, _MEASURE_S, _READING_S = 12, 120, 3
_ARENA = {"format": "arena", "minutes": 60, "time_limit_s": 300, "grace_s": 10, "idle_s": 45}

Gap = tuple[float, float, str]  # when a player's race ended, when they knew of the next, and its id


class Entrant(Regular):
    """A player on a tournament's pages, which load anew for each race."""

    def __init__(self, port: int, waits: list[float], gaps: list[Gap], move_s: float) -> None:
        super().__init__(port, waits, move_s=move_s)
        self.gaps, self.begun = gaps, asyncio.Event()

    async def join(self, tournament_id: str) -> None:
        self.path = f"/tournaments/{tournament_id}"
        await self.visitor.open(self.path)
        await self.visitor.insist("POST", "/guest")
        await self._listen()
        assert self.events is not None
        self.events.say(type="watch", topic=f"tournament:{tournament_id}")
        await self.visitor.api("POST", f"{self.path}/join")

    async def play_on(self) -> None:
        """Play until the tournament has no more races for this player."""
        race_id, most = await self._next_race(None), random.randint(1, MOST_MOVES)
        while race_id:
            await self.visitor.open(f"/races/{race_id}")
            await self._listen()
            socket = await self.visitor.connect(f"/races/{race_id}")
            await socket.until("race")
            await self.visitor.api("POST", f"/races/{race_id}/ready", while_connected=True)
            await socket.until("race", lambda race: race["status"] not in ("waiting", "countdown"))
            assert socket.latest["race"]["status"] != "cancelled", "a race was not ready in time"
            self.begun.set()
            await self._play(socket, most)
            await socket.until("race", lambda race: race["status"] == "finished")
            most = MOST_MOVES  # Only the first race is cut short, to spread the finishes.
            reading = asyncio.create_task(self._read_result(race_id))
            race_id = await self._next_race(race_id)
            await reading

    async def _listen(self) -> None:
        self.events = await self.visitor.connect("/events")
        self.own_id = (await self.events.until("inbox"))["user"]["id"]

    async def _read_result(self, race_id: str) -> None:
        await self._load_replay(race_id, self.own_id)
        await self.visitor.api("GET", f"/races/{race_id}/analysis")
        await asyncio.sleep(_READING_S * self.move_s)

    async def _next_race(self, last_id: str | None) -> str | None:
        """Read the entry whenever the event socket has news, as the page does."""
        assert self.events is not None
        began, wait_s = perf_counter(), 0.3
        while True:
            seen = [self.events.latest.get(kind) for kind in ("race", "notices")]
            entry = await self.visitor.api("GET", f"{self.path}/entry")
            if entry["race"] not in (None, last_id):
                self.gaps.extend([(began, perf_counter(), entry["race"])] if last_id else [])
                return str(entry["race"])
            if entry["state"] == "out" or entry["status"] == "finished":
                return None
            patience = (wait_s := wait_s * 2) if entry["state"] == "paired" else None
            with suppress(TimeoutError):
                await asyncio.wait_for(self._news_since(seen), patience)

    async def _news_since(self, seen: list[Any]) -> None:
        assert self.events is not None
        latest = self.events.latest
        await self.events.until(
            "inbox", lambda _: [latest.get("race"), latest.get("notices")] != seen
        )


async def _open(
    port: int, count: int, move_s: float, **options: Any
) -> tuple[Visitor, list[Entrant]]:
    host = Visitor(port)
    await host.arrive()
    made = await host.api("POST", "/tournaments", winnable=True, **options)
    waits: list[float] = []
    gaps: list[Gap] = []
    players, joining = [Entrant(port, waits, gaps, move_s) for _ in range(count)], []
    for player in players:
        joining.append(asyncio.create_task(player.join(made["id"])))
        await asyncio.sleep(1 / _ARRIVALS_A_SECOND)
    await asyncio.gather(*joining)
    return host, players


def _waits_for_a_race(gaps: list[Gap]) -> list[float]:
    """Return the seconds from the end of the later race before each, until both knew of it."""
    by_race = defaultdict(list)
    for freed, told, race_id in gaps:
        by_race[race_id].append((freed, told))
    pairs = [pair for pair in by_race.values() if len(pair) == 2]
    return [max(told for _, told in pair) - max(freed for freed, _ in pair) for pair in pairs]


async def arena() -> list[Row]:
    """Everyone joins before the start, so that all of the first races begin together."""
    count = int(os.environ.get("PLAYERS", 500))
    with product(env=WINNABLE) as target:
        await target.until_deals_are_stocked()
        host, players = await _open(target.port, count, 1, **_ARENA)
        waits, gaps = players[0].waits, players[0].gaps
        tasks = [asyncio.create_task(player.play_on()) for player in players]
        began = perf_counter()
        await host.api("POST", f"{players[0].path}/start")
        all_begun = asyncio.gather(*(each.begun.wait() for each in players))
        starting: list[asyncio.Future[Any]] = [all_begun, *tasks]
        for done in (await asyncio.wait(starting, return_when=asyncio.FIRST_COMPLETED))[0]:
            done.result()
        all_began_s, at_the_start = perf_counter() - began, len(waits)
        failed, _ = await asyncio.wait(
            tasks, timeout=_MEASURE_S, return_when=asyncio.FIRST_COMPLETED
        )
        for task in [*failed, *tasks]:
            task.result() if task.done() else task.cancel()
        for player in players:
            player.visitor.close()
    between = _waits_for_a_race(gaps)
    return [
        Row(f"p99 of {len(waits):,} moves in an arena of {count}", p99(waits), " ms", 100),
        Row("  of those made while its first races opened", p99(waits[:at_the_start]), " ms"),
        Row("  from its start until all had their cards", all_began_s, " s"),
        Row(f"  from a race's end to the next, in {len(between)}: median", median(between), " s"),
        Row("    the longest", max(between), " s", 2),
    ]


async def knockout() -> list[Row]:
    """Its players move 20 times a second, so that its seven rounds take a few minutes."""
    with product(env=WINNABLE) as target:
        await target.until_deals_are_stocked()
        host, players = await _open(target.port, 128, 0.05, format="knockout", countdown_s=1)
        await host.api("POST", f"{players[0].path}/start")
        await asyncio.gather(*(player.play_on() for player in players))
        for player in players:
            player.visitor.close()
    between = _waits_for_a_race(players[0].gaps)
    return [
        Row(
            f"A knockout of 128: to the next match, in {len(between)}: median",
            median(between),
            " s",
        ),
        Row("  the longest", max(between), " s", 2),
    ]
