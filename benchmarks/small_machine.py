"""The benchmark of a new site's memory: its first start, a club's night, and idle afterwards."""

import asyncio
import tempfile
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from time import perf_counter

import psutil

from tests.support.needs import eventually

from .regulars import MOST_MOVES, Regular
from .table import Row
from .targets import WINNABLE, Target
from .visitor import Json, Visitor

_PLAYERS, _ROUNDS = 30, 3
_SAMPLE_S = 0.05
_SETTLE_S = 30  # for a new server's recurring jobs to have run


class Member(Regular):
    """A player who joins the club by its link, and reads the whole analysis of each round."""

    async def join(self, club: dict[str, str]) -> None:
        await self.visitor.open(f"/clubs/{club['id']}?invite={club['invite']}")
        await self.visitor.insist("POST", "/guest")
        await self.visitor.api("POST", f"/clubs/{club['id']}/join", invite=club["invite"])

    async def enter_round(self, race_id: str) -> None:
        await self.visitor.open(f"/races/{race_id}")
        self.events, self.socket = (
            await self.visitor.connect("/events"),
            await self.visitor.connect(f"/races/{race_id}"),
        )
        await self.visitor.api("POST", f"/races/{race_id}/ready", while_connected=True)

    async def play_round(self, race_id: str) -> None:
        assert self.events is not None
        await self.socket.until("race", lambda race: race["status"] == "running")
        await self._play(self.socket, MOST_MOVES)
        await self.socket.until("race", lambda race: race["status"] == "finished")
        await self.visitor.api("GET", f"/races/{race_id}/replay")
        await _poll(self.visitor, f"/races/{race_id}/analysis", lambda found: "players" in found)


class Gauge:
    """The resident memory of a server and its children, in MB. Shared pages count for each."""

    def __init__(self, pid: int) -> None:
        self.root, self.peak = psutil.Process(pid), 0.0

    def now(self) -> float:
        total = 0
        for process in (self.root, *self.root.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
        return total / 1e6

    async def watch(self) -> None:
        while True:
            self.peak = max(self.peak, self.now())
            await asyncio.sleep(_SAMPLE_S)

    def take_peak(self) -> float:
        peak, self.peak = self.peak, 0
        return peak

    def is_idle(self) -> bool:
        """Return whether the helper processes, which run at a lower priority, have all ended."""
        return all(each.nice() <= self.root.nice() for each in self.root.children())


async def small_machine() -> list[Row]:
    """Nothing is compiled beforehand, and the night begins as soon as the site answers."""
    with tempfile.TemporaryDirectory() as folder:
        target = Target(Path(folder), WINNABLE | {"NUMBA_CACHE_DIR": f"{folder}/compiled"})
        server, began = target.server.launch(), perf_counter()
        gauge = Gauge(server.process.pid)
        watching = asyncio.create_task(gauge.watch())
        try:
            await asyncio.to_thread(server.wait_until_healthy)
            start_s, at_start = perf_counter() - began, gauge.take_peak()
            await _play_a_night(target.port)
            at_night = gauge.take_peak()
            await asyncio.to_thread(eventually, gauge.is_idle, timeout=600)
            idle = gauge.now()
            server.stop()
            await asyncio.to_thread(server.start)
            restarted = Gauge(server.process.pid)
            await asyncio.sleep(_SETTLE_S)
            await asyncio.to_thread(eventually, restarted.is_idle, timeout=600)
            idle_after_restart = restarted.now()
        finally:
            watching.cancel()
            server.stop()
        stored = (server.folder / "data" / "duchess.sqlite3").stat().st_size
    return [
        Row(f"A first start, of {start_s:.0f} s: peak memory", at_start, " MB", 1000),
        Row(f"  {_ROUNDS} rounds of {_PLAYERS} players, with reviews", at_night, " MB", 1000),
        Row("  idle afterwards", idle, " MB", 200),
        Row("  idle after a restart", idle_after_restart, " MB", 200),
        Row("  the database afterwards", stored / 1e6, " MB"),
    ]


async def _play_a_night(port: int) -> None:
    organiser, members = Visitor(port), [Member(port, [], move_s=0.2) for _ in range(_PLAYERS)]
    await organiser.arrive()
    club = await organiser.api("POST", "/clubs", name="Tuesdays", time_zone="UTC")
    tomorrow = f"{datetime.now(UTC) + timedelta(days=1):%Y-%m-%dT%H:%M}"
    season = await organiser.api(
        "POST",
        f"/clubs/{club['id']}/seasons",
        **{"first_at": tomorrow, "nights": 1, "rounds": _ROUNDS, "break_s": None, "winnable": True},
    )
    season = await organiser.api("POST", f"/seasons/{season['id']}/nights/1/open")
    series = f"/series/{season['nights'][0]['series']}"
    for member in members:
        await member.join(club)
        await member.visitor.api("POST", f"{series}/join")
    await _keep_a_bot_busy(organiser)
    for number in range(_ROUNDS):
        await _play_round(organiser, members, series, number)
    for visitor in (organiser, *(member.visitor for member in members)):
        visitor.close()


async def _play_round(organiser: Visitor, members: list[Member], series: str, number: int) -> None:
    race_id = (await _poll(organiser, series, lambda found: found["races"][number:]))["races"][
        number
    ]
    await asyncio.gather(*(member.enter_round(race_id) for member in members))
    await organiser.request("POST", f"/api/v1/races/{race_id}/start")  # unless it has begun
    await asyncio.gather(*(member.play_round(race_id) for member in members))


async def _poll(visitor: Visitor, path: str, is_ready: Callable[[Json], object]) -> Json:
    while True:
        found: Json = await visitor.api("GET", path)
        if is_ready(found):
            return found
        await asyncio.sleep(3)


async def _keep_a_bot_busy(visitor: Visitor) -> None:
    """Race the strongest bot, as an early arrival might, so that every kind of helper runs."""
    race = await visitor.api("POST", "/races", seats=2, winnable=True, countdown_s=0)
    await visitor.api("POST", f"/races/{race['id']}/bots", level=5)
    await visitor.api("POST", f"/races/{race['id']}/ready")
