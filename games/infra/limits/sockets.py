"""Limits on the number of open sockets, for each user and each address."""

import asyncio
import time
from functools import partial
from typing import NamedTuple

from django.conf import settings
from django.utils.translation import gettext_lazy
from redis import Redis

from games.errors import RateLimited, Translatable
from games.infra.namespace import redis_prefix

from . import shared

LEASE_S = 60  # a killed worker's sockets stop counting after this long

_open: dict[str, set[str]] = {}  # this worker's sockets, by user or address


class OpenSockets(NamedTuple):
    refusal: Translatable
    max_open: int

    async def claim(self, who: str, socket: str) -> str:
        """Count a new socket against the limit on open sockets for `who`, a user or an address.

        Return the key to pass to `release`, or raise `RateLimited` if too many are open.
        """
        key = f"sockets.{who}"
        if settings.LIMITS:
            _open.setdefault(key, set()).add(socket)
            count = len(_open[key])
            if shared.is_up():
                everywhere = await asyncio.to_thread(shared.attempt, partial(_add, key, socket))
                count = everywhere or count
            if count > self.max_open:
                release(key, socket)
                raise RateLimited(self.refusal % {"limit": self.max_open}, 5)
        return key


PER_USER = OpenSockets(gettext_lazy("At most %(limit)s sockets may be open for one user."), 32)
PER_ADDRESS = OpenSockets(
    gettext_lazy("At most %(limit)s sockets may be open from one address."), 750
)  # three each for a class of 150


def release(key: str, socket: str) -> None:
    if socket in _open.get(key, ()):
        _open[key].remove(socket)
        if not _open[key]:
            del _open[key]
        if shared.is_up():
            forget = partial(shared.attempt, lambda redis: redis.zrem(redis_prefix() + key, socket))
            asyncio.get_running_loop().run_in_executor(None, forget)


async def renew_leases() -> None:
    if shared.is_up():
        held = {key: list(sockets) for key, sockets in _open.items()}
        await asyncio.to_thread(shared.attempt, partial(_renew, held))


def _add(key: str, socket: str, redis: Redis) -> int:
    pipeline, now, key = redis.pipeline(), time.time(), redis_prefix() + key
    pipeline.zremrangebyscore(key, 0, now)
    pipeline.zadd(key, {socket: now + LEASE_S})
    pipeline.expire(key, LEASE_S)
    pipeline.zcard(key)
    return int(pipeline.execute()[-1])


def _renew(held: dict[str, list[str]], redis: Redis) -> None:
    pipeline = redis.pipeline(transaction=False)
    for key, sockets in held.items():
        pipeline.zadd(redis_prefix() + key, dict.fromkeys(sockets, time.time() + LEASE_S))
        pipeline.expire(redis_prefix() + key, LEASE_S)
    pipeline.execute()
