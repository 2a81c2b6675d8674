"""Moving-window rate limits. docs/api.md lists these, and those that modes define."""

import math
import threading
import time
from functools import cache
from hashlib import sha256
from typing import NamedTuple

from django.conf import settings
from limits import parse
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import MovingWindowRateLimiter
from redis import Redis

from games.errors import RateLimited
from games.infra.addresses import current_address
from games.infra.namespace import redis_prefix

from . import shared

_local = MovingWindowRateLimiter(MemoryStorage())
_local_lock = threading.Lock()  # two threads in MemoryStorage can both start its one timer


@cache
def _shared(redis: Redis) -> MovingWindowRateLimiter:
    storage = RedisStorage(
        "redis://", connection_pool=redis.connection_pool, key_prefix=f"{redis_prefix()}windows"
    )
    return MovingWindowRateLimiter(storage)


class Window(NamedTuple):
    """A rate limit on one kind of action. `what` names the action in the error message."""

    what: str
    rate: str
    rate_by_address: str | None = None  # a second limit, shared by all users at one address

    def spend(self, who: str) -> None:
        """Count one use by `who`, or raise `RateLimited`."""
        if settings.LIMITS:
            wait = shared.attempt(lambda redis: self._hit(_shared(redis), who))
            if wait is None:
                with _local_lock:
                    wait = self._hit(_local, who)
            if wait:
                raise RateLimited(f"Too many {self.what}: the limit is {self.rate}.", wait)
            if self.rate_by_address:
                Window(f"{self.what} from this address", self.rate_by_address).spend_for_address()

    def spend_for_address(self, count: int = 1) -> None:
        """Count uses against the address of the request that is being served, if there is one."""
        if address := current_address.get():
            for _ in range(count):
                self.spend(address)

    def forget(self, who: str) -> None:
        if settings.LIMITS:
            shared.attempt(lambda redis: _shared(redis).clear(parse(self.rate), self._key(who)))
            with _local_lock:
                _local.clear(parse(self.rate), self._key(who))

    def _hit(self, limiter: MovingWindowRateLimiter, who: str) -> int:
        """Try to count a use. Return the seconds to wait, or 0 if it was counted."""
        rate, key = parse(self.rate), self._key(who)
        if limiter.hit(rate, key):
            return 0
        return max(1, math.ceil(limiter.get_window_stats(rate, key).reset_time - time.time()))

    def _key(self, who: str) -> str:
        return sha256(f"{self.what}/{who}".encode()).hexdigest()[:24]


# The limits by address allow for a class of 150 people behind one address.
FAILED_SIGN_INS = Window("failed sign-ins for this name", "10 per minute")
FAILED_RECOVERIES = Window("wrong recovery codes for this name", "10 per 10 minutes")
REPORTS = Window("reports", "10 per hour")
REPORTS_BY_ADDRESS = Window("reports from this address", "100 per hour")
SIGN_INS = Window("sign-ins from this address", "200 per minute")
NEW_USERS = Window("new guests and accounts from this address", "200 per 10 minutes")
VERIFICATIONS = Window("verifications from this address", "200 per minute")
NEW_RACES = Window("new races and deals", "60 per minute", "1200 per 10 minutes")
RENAMES = Window("renames", "10 per minute", "600 per 10 minutes")
RESERVE_DEALS = Window("winnable deals from this address while they are scarce", "10 per minute")
NEW_ANALYSES = Window("new analyses from this address", "300 per 10 minutes")
BLOCKS = Window("blocks", "60 per minute", "600 per 10 minutes")
WATCHES = Window("topics watched from this address", "1200 per minute")
NAME_SEARCHES = Window("searches for players from this address", "600 per minute")
NEW_TOKENS = Window("new tokens", "60 per minute", "600 per 10 minutes")
OAUTH_CALLS = Window("calls for apps' tokens from this address", "600 per minute")
SEARCHES = Window("hints and bots", "200 per minute", "600 per minute")
TABLES = Window("profiles, tables and QR codes from this address", "600 per minute")
REPLAYS = Window("replays and analyses from this address", "3000 per minute")
EXPORTS = Window("exports from this address", "60 per minute")
