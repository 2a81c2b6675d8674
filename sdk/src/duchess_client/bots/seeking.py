"""Finding a bot rated races against those near it on the bots' ladder."""

import asyncio
import logging

from ..aio.client import AsyncClient
from ..errors import ApiError
from ..types import Race

logger = logging.getLogger("duchess_client")

_FIRST_RATING = 1500
_LADDER_ROWS = 200
_SECONDS_TO_ANSWER = 10


class Seeker:
    """Challenges each other online bot once at most, and the house bots as often as need be."""

    def __init__(self, client: AsyncClient, user_id: str) -> None:
        self._client, self._user_id = client, user_id
        self._tried = {user_id}

    async def find_race(self) -> str:
        """Challenge the nearest in rating until one accepts, and return the race's id."""
        while True:
            opponent_id, is_house = await self._nearest()
            try:
                if race_id := await self._challenge(opponent_id):
                    return race_id
            except ApiError as error:
                if is_house:
                    raise
                logger.info("%s", error.detail)

    def report(self, race: Race) -> None:
        in_order = sorted(race["players"], key=lambda player: player["place"] or 0)
        results = (
            f"{each['place']}. {each['user']['name']}, {each['best']} cards" for each in in_order
        )
        logger.info("Result: %s.", "; ".join(results))
        for change in race["rating_changes"]:
            if change["user"] == self._user_id:
                logger.info("Its rating went from %d to %d.", change["before"], change["after"])

    async def _nearest(self) -> tuple[str, bool]:
        ratings, house = {}, []
        async for row in self._client.leaderboard(bots=True):
            ratings[row["user"]["id"]] = row["rating"]
            house += [row["user"]["id"]] if row["house_level"] else []
            if house and len(ratings) >= _LADDER_ROWS:
                break
        online = [
            each["id"] async for each in self._client.online_bots() if each["takes_challenges"]
        ]
        own = ratings.get(self._user_id, _FIRST_RATING)
        nearest = min(
            [*(each for each in online if each not in self._tried), *house],
            key=lambda each: abs(ratings.get(each, _FIRST_RATING) - own),
        )
        self._tried.add(nearest)
        return nearest, nearest in house

    async def _challenge(self, opponent_id: str) -> str | None:
        challenge = await self._client.create_challenge(opponent_id, rated=True)
        for _ in range(_SECONDS_TO_ANSWER):
            if challenge["status"] != "open":
                return challenge["race"]
            await asyncio.sleep(1)
            challenge = await self._client.challenge(challenge["id"])
        return challenge["race"] or (await self._client.withdraw_challenge(challenge["id"]))["race"]
