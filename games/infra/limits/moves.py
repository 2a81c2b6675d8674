"""A user's moves: 20 a second, in bursts of up to 100.

This is a token bucket, which the `limits` package lacks, kept as the time at which it will be full.
"""

import asyncio
import time
from functools import partial

from django.conf import settings
from redis import Redis

from games.errors import RateLimited
from games.infra.namespace import redis_prefix

from . import shared

PER_SECOND = 20
BURST = 100
_LEASE = 5  # moves drawn at once, so that most need no trip to Redis

_DRAW = """
    local time = redis.call('TIME')
    local now = time[1] + time[2] / 1e6
    local full_at = math.max(tonumber(redis.call('GET', KEYS[1]) or 0), now) + ARGV[1]
    local wait = math.max(full_at - now - ARGV[2], 0)
    if wait == 0 then redis.call('SET', KEYS[1], string.format('%.4f', full_at), 'EX', 10) end
    return tostring(wait)
"""

_full_at: dict[str, float] = {}
_leased: dict[str, int] = {}


async def pace(user_id: str) -> bool:
    """Wait until the user may move, and say whether there was any wait."""
    waited = False
    while wait := await _take(user_id):
        waited = True
        await asyncio.sleep(wait)
    return waited


async def count_up_to(user_id: str, most: int) -> int:
    """Count as many of these moves as need no wait, and say how many that was."""
    counted = 0
    while counted < most and not await _take(user_id):
        counted += 1
    return counted


def give_back(user_id: str, count: int) -> None:
    """For moves that were counted, and are about to be counted again."""
    _leased[user_id] = _leased.get(user_id, 0) + count


async def spend(user_id: str) -> None:
    """Count a move, or raise `RateLimited`."""
    if await _take(user_id):
        raise RateLimited(f"Too many moves: the limit is {PER_SECOND} a second.", 1)


async def evict_idle_forever() -> None:
    while True:
        await asyncio.sleep(60)
        for user_id in [each for each, at in _full_at.items() if at < time.monotonic()]:
            del _full_at[user_id]
        _leased.clear()


async def _take(user_id: str) -> float:
    """Try to count a move. Returns the seconds to wait, or 0 if it was counted."""
    if not settings.LIMITS:
        return 0
    if _leased.get(user_id):
        _leased[user_id] -= 1
        return 0
    if shared.is_up():
        wait = await asyncio.to_thread(shared.attempt, partial(_draw_lease, user_id))
        if wait == 0:
            _leased[user_id] = _leased.get(user_id, 0) + _LEASE - 1
        if wait is not None:
            return wait
    now = time.monotonic()
    full_at = max(_full_at.get(user_id, now), now) + 1 / PER_SECOND
    if (wait := full_at - now - BURST / PER_SECOND) > 1e-6:
        return wait
    _full_at[user_id] = full_at
    return 0


def _draw_lease(user_id: str, redis: Redis) -> float:
    cost, capacity = _LEASE / PER_SECOND, BURST / PER_SECOND + 1e-3
    return float(redis.eval(_DRAW, 1, f"{redis_prefix()}moves.{user_id}", cost, capacity))
