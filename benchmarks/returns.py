"""How long it takes a crowd to get to its boards: after a restart, and as a round begins."""

import asyncio
import random
from contextlib import suppress
from datetime import datetime
from time import perf_counter, time

from .table import Row
from .targets import product
from .visitor import Visitor, guests_of

_PAGES_PATIENCE_S = 7


async def restart(players: int = 1000) -> list[Row]:
    """Each is a race page, with that race's socket and an event socket."""
    with product() as target:
        guests, seats = await guests_of(target.port, players), []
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
        host, *members = await guests_of(target.port, 1 + players)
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
