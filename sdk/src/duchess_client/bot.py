"""A bot that stays online, takes challenges, and plays many races at once."""

import asyncio
import logging
import math
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any

from .aio.client import AsyncClient
from .bots.racing import Racer
from .bots.seeking import Seeker
from .bots.turns import Strategy
from .errors import ApiError, DuchessError
from .types import Challenge, Event, Race

logger = logging.getLogger("duchess_client")

_ID_LENGTH = 24
_RACES_TO_CHECK = 60  # for a rematch, from the latest


@dataclass
class Bot:
    """A bot that plays the moves that `choose` returns for each Game.

    `choose` runs in a thread, unless it is a coroutine function. It may also be a class with a
    `choose` method, of which each race gets an instance.
    """

    choose: Strategy
    accepts: Callable[[Challenge], bool] = lambda challenge: True
    takes_rematches: bool = True
    most_races: int = 20
    pause_s: float = 0.5  # the delay before each move, so that a person has a chance
    seeks: int = 0  # how many rated races it looks for by itself
    arenas: Sequence[str] = ()  # the links or ids of tournaments to join

    def run(self, url: str, name: str, password: str, *, invite: str | None = None) -> None:
        """Sign in, registering the bot's account if necessary, and play until interrupted."""

        async def sign_in_and_play() -> None:
            async with await _sign_in_or_register(url, name, password, invite) as client:
                await self.play(url, str(client.token))

        logging.basicConfig(format="%(asctime)s %(message)s")
        if logger.level == logging.NOTSET:
            logger.setLevel(logging.INFO)
        try:
            with suppress(KeyboardInterrupt):
                asyncio.run(sign_in_and_play())
        except ApiError as error:
            raise SystemExit(error.detail) from None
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


async def _sign_in_or_register(
    url: str, name: str, password: str, invite: str | None
) -> AsyncClient:
    try:
        return await AsyncClient.sign_in(
            url, name, password, scopes=["read", "play"], patience=math.inf
        )
    except ApiError as error:
        if error.code != "unauthenticated":
            raise
    try:
        return await AsyncClient.register(
            url, name, password, bot=True, invite=invite, patience=math.inf
        )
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
        self._other_tasks: dict[str, asyncio.Task[None]] = {}  # These take no room from races.
        self._greetings = count()
        self._has_failed = False

    async def work(self) -> None:
        try:
            async with self._client.events() as events:
                if self._bot.seeks:
                    _start_once(self._other_tasks, "seeking", self._seek)
                async for event in events:
                    self._handle_event(event)
        finally:
            tasks = [*self._active_tasks.values(), *self._other_tasks.values()]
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
                _start_once(
                    self._other_tasks, f"catching up {next(self._greetings)}", self._catch_up
                )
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
        is_answered = key in self._active_tasks or key in self._other_tasks
        if not is_mine or challenge["status"] != "open" or is_answered:
            return
        if self._has_room() and self._accepts(challenge):
            _start_once(self._active_tasks, key, lambda: self._accept(key))
        else:
            logger.info("Declining %s.", challenge["from"]["name"])
            _start_once(self._other_tasks, key, lambda: self._client.decline_challenge(key))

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
            racer = Racer(self._client, live, self._user_id, self._bot.choose, self._bot.pause_s)
            game = await racer.play()
            self._has_failed |= racer.has_failed
            logger.info("Done at %s: %s.", live.race["url"], game["status"].replace("_", " "))

    async def _catch_up(self) -> None:
        """Join the arenas, and take any rematch that was offered while the bot was away."""
        for link in self._bot.arenas:
            try:
                await self._client.join_tournament(link.rpartition("/")[2][:_ID_LENGTH])
            except ApiError as error:
                logger.error("It cannot play in %s: %s", link, error.detail)
        latest: dict[str, Race] = {}
        async for race in self._client.races(player=self._user_id):
            latest[race["id"]] = race
            if len(latest) == _RACES_TO_CHECK:
                break
        for race in latest.values():
            offer = race["rematch"]
            is_new = offer and offer not in latest and self._bot.takes_rematches
            if is_new and self._user_id in (await self._client.race(str(offer)))["held_for"]:
                self._handle_race(race)

    async def _seek(self) -> None:
        seeker = Seeker(self._client, self._user_id)
        for _ in range(self._bot.seeks):
            while not self._has_room():
                await asyncio.wait(self._active_tasks.values(), return_when=asyncio.FIRST_COMPLETED)
            race_id = await seeker.find_race()
            _start_once(self._active_tasks, race_id, partial(self._play_race, race_id))
            await asyncio.wait([self._active_tasks[race_id]])
            async with self._client.connect(race_id) as live:
                if live.race["only_bots_left"]:  # A house bot would take minutes to play on.
                    await self._client.finish(race_id)
                seeker.report(await live.wait_for_finish())
            if self._has_failed:
                logger.error("It seeks no more races, since a fault would lose them too.")
                return
        logger.info("It has played the rated races that it sought, and stays online.")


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
