"""A bot that stays online, takes challenges, and plays many races at once."""

import asyncio
import inspect
import logging
import math
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from .aio.client import AsyncClient
from .aio.live import AsyncLive
from .errors import ApiError, DuchessError
from .types import Challenge, Event, Game, Race

logger = logging.getLogger("duchess_client")


@dataclass
class Bot:
    """A bot that plays the moves that `choose` returns for each Game.

    `choose` runs in a thread, unless it is a coroutine function.
    """

    choose: Callable[[Game], str | Awaitable[str]]
    accepts: Callable[[Challenge], bool] = lambda challenge: True
    takes_rematches: bool = True
    most_races: int = 20
    pause_s: float = 0.5  # the delay before each move, so that a person has a chance

    def run(self, url: str, name: str, password: str) -> None:
        """Sign in, registering the bot's account if necessary, and play until interrupted."""

        async def sign_in_and_play() -> None:
            async with await _sign_in_or_register(url, name, password) as client:
                await self.play(url, str(client.token))

        logging.basicConfig(format="%(asctime)s %(message)s")
        if logger.level == logging.NOTSET:
            logger.setLevel(logging.INFO)
        try:
            with suppress(KeyboardInterrupt):
                asyncio.run(sign_in_and_play())
        except DuchessError as error:
            raise SystemExit(str(error)) from None

    async def play(self, url: str, token: str) -> None:
        """Play until cancelled or until the token is revoked, retrying through any outage."""
        async with AsyncClient(url, token, patience=math.inf) as client:
            user = await client.me()
            if not user["bot"]:
                raise DuchessError(
                    f"{user['name']} is a person's account. A bot needs one of its own."
                )
            await _BotSession(self, client, user["id"]).work()


async def _sign_in_or_register(url: str, name: str, password: str) -> AsyncClient:
    try:
        return await AsyncClient.sign_in(
            url, name, password, scopes=["read", "play"], patience=math.inf
        )
    except ApiError as error:
        if error.code != "unauthenticated":
            raise
    try:
        return await AsyncClient.register(url, name, password, bot=True, patience=math.inf)
    except ApiError as error:
        if error.code == "name_taken":
            raise DuchessError(f"{name} is taken, and that is not its password.") from None
        raise


class _BotSession:
    """A running bot, which reads the event socket and starts a task for each race or challenge."""

    def __init__(self, bot: Bot, client: AsyncClient, user_id: str) -> None:
        self._bot, self._client, self._user_id = bot, client, user_id
        # The key is the id of a race, or of a challenge that is being accepted.
        self._active_tasks: dict[str, asyncio.Task[None]] = {}
        self._declining: dict[str, asyncio.Task[None]] = {}

    async def work(self) -> None:
        try:
            async with self._client.events() as events:
                async for event in events:
                    self._handle_event(event)
        finally:
            tasks = [*self._active_tasks.values(), *self._declining.values()]
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    def _handle_event(self, event: Event) -> None:
        match event["type"]:
            case "inbox":  # The server sends this again after each reconnection.
                logger.info("%s is online.", event["user"]["name"])
                for race in event["races"]:
                    self._handle_race(race)
                for challenge in event["challenges"]:
                    self._handle_challenge(challenge)
            case "race":
                self._handle_race(event["race"])
            case "challenge":
                self._handle_challenge(event["challenge"])

    def _handle_race(self, race: Race) -> None:
        statuses = {player["user"]["id"]: player["status"] for player in race["players"]}
        if self._user_id not in statuses or race["status"] == "cancelled":
            return
        if statuses[self._user_id] in ("waiting", "playing"):
            _start_once(self._active_tasks, race["id"], lambda: self._play_race(race["id"]))
        # A rematch can be offered as soon as the result is settled, while the bot is still playing.
        if (offer := race["rematch"]) and self._bot.takes_rematches and self._has_room():
            _start_once(self._active_tasks, offer, lambda: self._take_rematch(offer))

    def _handle_challenge(self, challenge: Challenge) -> None:
        key, is_mine = challenge["id"], challenge["to"]["id"] == self._user_id
        is_answered = key in self._active_tasks or key in self._declining
        if not is_mine or challenge["status"] != "open" or is_answered:
            return
        if self._has_room() and self._accepts(challenge):
            _start_once(self._active_tasks, key, lambda: self._accept(key))
        else:
            logger.info("Declining %s.", challenge["from"]["name"])
            _start_once(self._declining, key, lambda: self._client.decline_challenge(key))

    def _has_room(self) -> bool:
        return len(self._active_tasks) < self._bot.most_races

    def _accepts(self, challenge: Challenge) -> bool:
        try:
            return self._bot.accepts(challenge)
        except Exception:
            logger.exception("`accepts` failed.")
            return False

    async def _accept(self, challenge_id: str) -> None:
        race_id = str((await self._client.accept_challenge(challenge_id))["race"])
        _start_once(self._active_tasks, race_id, lambda: self._play_race(race_id))

    async def _take_rematch(self, race_id: str) -> None:
        await self._client.join(race_id)
        await self._play_race(race_id)

    async def _play_race(self, race_id: str) -> None:
        async with self._client.connect(race_id) as live:
            logger.info("Racing at %s", live.race["url"])
            if live.race["status"] == "waiting":
                await self._client.ready(race_id)
            while (game := await live.wait_for_start())["status"] == "playing":
                await self._move(live, game)
            logger.info("Done at %s: %s.", live.race["url"], game["status"].replace("_", " "))

    async def _move(self, live: AsyncLive, game: Game) -> None:
        """Choose and play one move.

        If the server rejects it as invalid, stop the game so that the opponent is not kept waiting.
        """
        await asyncio.sleep(self._bot.pause_s)
        move = await self._choose(game)
        try:
            await live.play(move)
        except ApiError as error:
            if error.code in ("bad_move", "illegal_move", "invalid"):
                logger.error("`choose` gave %r, so the game is stopped: %s", move, error.detail)
                await live.play("stop")
            elif error.code not in ("game_over", "seq_conflict"):  # These refresh `live.game`.
                raise

    async def _choose(self, game: Game) -> str:
        try:
            move = await asyncio.to_thread(self._bot.choose, game)
            return str(await move if inspect.isawaitable(move) else move)
        except Exception:
            logger.exception("`choose` failed, so the game is stopped.")
            return "stop"


def _start_once(
    tasks: dict[str, asyncio.Task[None]], key: str, job: Callable[[], Coroutine[Any, Any, object]]
) -> None:
    """Start `job` as a task, unless one with this key is running. Log any error that it raises."""

    async def guarded() -> None:
        try:
            await job()
        except ApiError as error:  # For example, a challenge was withdrawn or a race was cancelled.
            logger.info("%s", error.detail)
        except Exception:
            logger.exception("The bot failed at %s.", key)
        finally:
            del tasks[key]

    if key not in tasks:
        tasks[key] = asyncio.create_task(guarded())
