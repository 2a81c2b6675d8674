"""Players who arrive, are paired, play, read their result and go again, as our pages do."""

import asyncio
import random
from time import perf_counter
from typing import Any

from .visitor import Json, PageSocket, Visitor

MOST_MOVES = 130
_READING_S, _ASK_EVERY_S = 5, 6
_MOVES_A_PING = 3


class Regular:
    """A player who goes from one quick match to the next on one page and one event socket.

    `waits` gathers each move's time to its answer, in ms. `starts` holds the seconds from each
    request for a match until its clock started.
    """

    def __init__(self, port: int, waits: list[float], *, move_s: float = 1) -> None:
        self.visitor, self.waits, self.move_s = Visitor(port), waits, move_s
        self.starts: list[float] = []
        self.events: PageSocket | None = None

    async def race_forever(self) -> None:
        try:
            await self.visitor.arrive()
            # The first race is cut short at random, so that finishes are spread from the start.
            await self.race(is_cut_short=True)
            while True:
                await self.race()
        finally:
            self.visitor.close()

    async def race(self, *, is_cut_short: bool = False, asks_for_analysis: bool = True) -> int:
        """Play one match from the queue to its result, and return how many moves it took."""
        began, visitor, race_id = perf_counter(), self.visitor, await self.find_match()
        events, socket = await self.enter(race_id)
        await socket.until("race")
        await visitor.api("POST", f"/races/{race_id}/ready", while_connected=True)
        await socket.until("race", lambda race: race["status"] not in ("waiting", "countdown"))
        assert socket.latest["race"]["status"] != "cancelled", "a match was not ready in time"
        self.starts.append(perf_counter() - began)
        most = random.Random(race_id).randint(1, MOST_MOVES) if is_cut_short else MOST_MOVES
        made = await self._play(socket, most)
        await socket.until("race", lambda race: race["status"] == "finished")
        await self._load_replay(race_id, (await events.until("inbox"))["user"]["id"])
        if asks_for_analysis:
            leaves_at = perf_counter() + _READING_S
            await _await_analysis(visitor, events, race_id, leaves_at)
            await asyncio.sleep(leaves_at - perf_counter())
        unread: Any = events.latest.pop("notices", [])
        for notice in unread:
            await visitor.api("POST", "/me/notices/read", ids=[notice["id"]])
        return made

    async def find_match(self) -> str:
        if self.events is None:
            await self.open_queue_page()
            for shell in ("quick", "search", "rematch"):
                await self.visitor.insist("GET", f"/shells/{shell}")
        return await self.wait_in_queue()

    async def enter(self, race_id: str) -> tuple[PageSocket, PageSocket]:
        """Go to a race, and return the event socket and the race's socket."""
        assert self.events is not None
        return self.events, await self.visitor.connect(f"/races/{race_id}")

    async def open_queue_page(self) -> None:
        if 'data-user=""' in await self.visitor.open("/quick"):
            await self.visitor.insist("POST", "/guest")
        self.events = await self.visitor.connect("/events")
        await self.events.until("inbox")

    async def wait_in_queue(self) -> str:
        assert self.events is not None
        while len(self.visitor.sockets) > 1:  # the last race's
            self.visitor.sockets.pop().transport.close()
        for stale in ("queue", "analysis"):
            self.events.latest.pop(stale, None)
        self.events.say(type="queue")
        return str((await self.events.until("queue", lambda answer: answer["race"]))["race"])

    async def _load_replay(self, race_id: str, own_id: str) -> None:
        """With their own boards, and the winner's to compare them with."""
        players = (await self.visitor.api("GET", f"/races/{race_id}/replay"))["players"]
        own = [player["user"]["id"] for player in players].index(own_id)
        for seat in [own] if players[own]["place"] == 1 else [own, 1 - own]:
            await self.visitor.api("GET", f"/races/{race_id}/replay/boards/{seat}")

    async def _play(self, socket: PageSocket, most: int) -> int:
        sent_at: dict[int, float] = {}
        socket.on_ack = lambda seq: self.waits.append((perf_counter() - sent_at.pop(seq)) * 1000)
        game = await socket.until("game")
        await asyncio.sleep(random.random() * self.move_s)
        while game["status"] == "playing":
            if game["seq"] % _MOVES_A_PING == 0:
                socket.say(type="ping")
            for seq, move in enumerate(_choose(game, most), game["seq"] + 1):
                sent_at[seq] = perf_counter()
                socket.say(type="move", seq=seq, move=move)
            game = await socket.until(
                "game", lambda game: not sent_at or game["status"] != "playing"
            )
            assert "error" not in socket.latest or game["status"] != "playing", socket.latest[
                "error"
            ]
            # Unevenly, or players who were once kept waiting together would stay in step.
            await asyncio.sleep(self.move_s * random.uniform(0.5, 1.5))
        return int(game["seq"])


class RegularOfVersion11(Regular):
    """The same player on the pages of version 1.1, which loaded a page for each step."""

    async def find_match(self) -> str:
        await self.open_queue_page()
        return await self.wait_in_queue()

    async def enter(self, race_id: str) -> tuple[PageSocket, PageSocket]:
        await self.visitor.open(f"/races/{race_id}")
        self.events = await self.visitor.connect("/events")
        return await super().enter(race_id)


async def _await_analysis(
    visitor: Visitor, events: PageSocket, race_id: str, leaves_at: float
) -> None:
    """Ask for the analysis as the result page does, until it is ready or the player leaves."""
    path = f"/races/{race_id}/analysis"
    answer = await visitor.api("GET", path)
    events.say(type="watch", topic=f"analysis:{race_id}")

    def is_further(news: Json) -> bool:
        return bool(news["status"] != "pending" or news["reviews"] > len(answer["reviews"]))

    while "players" not in answer:
        stays_s = leaves_at - perf_counter()
        try:
            await asyncio.wait_for(events.until("analysis", is_further), min(stays_s, _ASK_EVERY_S))
        except TimeoutError:
            if stays_s < _ASK_EVERY_S:
                break
        answer = await visitor.api("GET", path)
    events.say(type="unwatch", topic=f"analysis:{race_id}")


def _choose(game: Json, most: int) -> list[str]:
    """All up if it can, else any card, else the stock."""
    if game["seq"] >= most or not game["legal"]:
        return ["stop"]
    return game["sweep"] or [
        min(game["legal"], key=lambda move: (not move.endswith("-f"), "-" not in move))
    ]
