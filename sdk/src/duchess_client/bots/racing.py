"""A bot's part in one race on a server."""

import asyncio
import inspect
import logging
from copy import deepcopy

from ..aio.client import AsyncClient
from ..aio.live import AsyncLive
from ..errors import ApiError
from ..types import Game
from .clock import RaceClock
from .turns import Seat, Strategy

logger = logging.getLogger("duchess_client")


class Racer:
    def __init__(
        self, client: AsyncClient, live: AsyncLive, user_id: str, strategy: Strategy, pause_s: float
    ) -> None:
        self._client, self._live, self._user_id = client, live, user_id
        self._strategy, self._pause_s = strategy, pause_s
        self._seat: Seat | None = None
        self.has_failed = False  # whether the bot raised, or chose an invalid move
        self._latest_move: tuple[int, str] | None = None  # its own, with its seq
        self._clock = RaceClock()
        self._clock.observe(live.race)

    async def play(self) -> Game:
        """Play until the bot's game is over, and return it."""
        while (game := await self._live.wait_for_start())["status"] == "playing":
            await asyncio.sleep(self._pause_s)
            await self._move(game, await self._choose(game, await self._not_yet_seen(game)))
        return game

    async def _not_yet_seen(self, game: Game) -> list[tuple[str, Game]]:
        """List the moves that the seat has yet to see, each with its Game. The deal has no move."""
        if self._seat and game["seq"] < self._seat.seq:  # The site was restored from a backup.
            self._seat = self._latest_move = None
        first = self._seat.seq + 1 if self._seat else 0
        if game["seq"] < first:
            return []
        if game["seq"] == 0:
            return [("", game)]
        if self._latest_move and self._latest_move[0] == first == game["seq"]:
            return [(self._latest_move[1], game)]
        # The bot has been restarted, or another client has moved for it.
        history = await self._client.history(self._live.race["id"])
        steps = list(zip(["", *history["moves"]], history["games"], strict=True))
        return steps[first : game["seq"] + 1]

    async def _choose(self, game: Game, steps: list[tuple[str, Game]]) -> str:
        race = deepcopy(self._live.race)
        opponents = [each for each in race["players"] if each["user"]["id"] != self._user_id]
        seconds_left = self._clock.seconds_left(race)

        def think() -> object:
            for move, after in steps:
                if self._seat:
                    self._seat.see(move, after)
                else:
                    self._seat = Seat(self._strategy, after)
            assert self._seat is not None
            return self._seat.choose(game, seconds_left, opponents, race)

        try:
            move = await asyncio.to_thread(think)
            return str(await move if inspect.isawaitable(move) else move)
        except Exception:
            logger.exception("`choose` failed, so the game is stopped.")
            self.has_failed = True
            return "stop"

    async def _move(self, game: Game, move: str) -> None:
        """Play a move. If it is invalid, stop the game so that the opponent is not kept waiting."""
        try:
            await self._live.play(move)
            self._latest_move = game["seq"] + 1, move
        except ApiError as error:
            if error.code in ("bad_move", "illegal_move", "invalid"):
                logger.error("`choose` gave %r, so the game is stopped: %s", move, error.detail)
                self.has_failed = True
                await self._live.play("stop")
            elif error.code not in ("game_over", "seq_conflict"):  # These refresh `live.game`.
                raise
