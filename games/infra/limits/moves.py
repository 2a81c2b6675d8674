"""Rate limits on moves, for each user and each address.

These are token buckets, which the `limits` package lacks. Each bucket is stored as the time at
which it will be full again.
"""

import asyncio
import time
from functools import partial
from typing import NamedTuple

from django.conf import settings
from django.utils.translation import gettext
from redis import Redis

from games.errors import RateLimited
from games.infra.namespace import redis_prefix

from . import shared

_DRAW = """
    local time = redis.call('TIME')
    local now = time[1] + time[2] / 1e6
    local full_at = math.max(tonumber(redis.call('GET', KEYS[1]) or 0), now) + ARGV[1]
    local wait = math.max(full_at - now - ARGV[2], 0)
    if wait == 0 then redis.call('SET', KEYS[1], string.format('%.4f', full_at), 'EX', 10) end
    return tostring(wait)
"""


class Buckets:
    """A token bucket for each user or address.

    Tokens are drawn from Redis `lease` at a time, so that most moves need no round trip.
    """

    def __init__(self, name: str, per_second: int, burst: int, lease: int) -> None:
        self.name, self.per_second, self.burst, self.lease = name, per_second, burst, lease
        self._full_at: dict[str, float] = {}
        self._leased: dict[str, int] = {}

    async def take(self, who: str) -> float:
        """Try to count a move. Return the seconds to wait, or 0 if it was counted."""
        if self._leased.get(who):
            self._leased[who] -= 1
            return 0
        if shared.is_up():
            wait = await asyncio.to_thread(shared.attempt, partial(self._draw_lease, who))
            if wait == 0:
                self.give_back(who, self.lease - 1)
            if wait is not None:
                return wait
        now = time.monotonic()
        full_at = max(self._full_at.get(who, now), now) + 1 / self.per_second
        if (wait := full_at - now - self.burst / self.per_second) > 1e-6:
            return wait
        self._full_at[who] = full_at
        return 0

    def give_back(self, who: str, count: int) -> None:
        self._leased[who] = self._leased.get(who, 0) + count

    def evict_idle(self) -> None:
        self._full_at = {who: at for who, at in self._full_at.items() if at >= time.monotonic()}
        self._leased.clear()

    def _draw_lease(self, who: str, redis: Redis) -> float:
        cost, capacity = self.lease / self.per_second, self.burst / self.per_second + 1e-3
        return float(redis.eval(_DRAW, 1, f"{redis_prefix()}{self.name}.{who}", cost, capacity))


BY_USER = Buckets("moves", per_second=20, burst=100, lease=5)
# This lets each of a class of 150 behind one address make two moves a second.
BY_ADDRESS = Buckets("moves-by-address", per_second=300, burst=2400, lease=30)


class Mover(NamedTuple):
    user_id: str
    address: str


async def pace(mover: Mover) -> bool:
    """Wait until the rate limits allow a move, and count it. Return whether there was a wait."""
    waited = False
    while wait := await _take(mover):
        waited = True
        await asyncio.sleep(wait)
    return waited


async def count_up_to(mover: Mover, max_count: int) -> int:
    """Count as many moves as are allowed now, up to `max_count`, and return how many."""
    counted = 0
    while counted < max_count and not await _take(mover):
        counted += 1
    return counted


def give_back(mover: Mover, count: int) -> None:
    """Refund `count` moves to the rate limits, because they are about to be counted again."""
    BY_USER.give_back(mover.user_id, count)
    BY_ADDRESS.give_back(mover.address, count)


async def spend(mover: Mover) -> None:
    """Count one move against the user's and the IP address's limits, or raise `RateLimited`."""
    if await _take(mover):
        refusal = gettext(
            "Too many moves: the limit is %(user)s a second, and %(address)s from one address."
        )
        raise RateLimited(
            refusal % {"user": BY_USER.per_second, "address": BY_ADDRESS.per_second}, 1
        )


async def evict_idle_buckets() -> None:
    BY_USER.evict_idle()
    BY_ADDRESS.evict_idle()


async def _take(mover: Mover) -> float:
    if not settings.LIMITS:
        return 0
    if wait := await BY_USER.take(mover.user_id):
        return wait
    if wait := await BY_ADDRESS.take(mover.address):
        BY_USER.give_back(mover.user_id, 1)
        return max(wait, 0.05)  # otherwise all the address's sockets would wake for each token
    return 0
