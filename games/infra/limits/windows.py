"""Moving-window rate limits. docs/api.md lists these, and those that modes define."""

import math
import threading
import time
from functools import cache
from hashlib import sha256
from typing import NamedTuple

from django.conf import settings
from django.utils.translation import gettext, gettext_noop, ngettext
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
    """A rate limit on one kind of action. `refusal` is its untranslated sentence."""

    refusal: str
    rate: str
    rate_by_address: str | None = None  # a second limit, shared by all users at one address

    def spend(self, who: str) -> None:
        """Count one use by `who`, or raise `RateLimited`."""
        if settings.LIMITS:
            self._count(who, self.refusal)
            if self.rate_by_address and (address := current_address.get()):
                Window(self.refusal, self.rate_by_address)._count(address, _TOO_MANY_FROM_ADDRESS)

    def _count(self, who: str, refusal: str) -> None:
        wait = shared.attempt(lambda redis: self._hit(_shared(redis), who))
        if wait is None:
            with _local_lock:
                wait = self._hit(_local, who)
        if wait:
            raise RateLimited(gettext(refusal) % {"rate": _describe_rate(self.rate)}, wait)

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
        return sha256(f"{self.refusal}/{who}".encode()).hexdigest()[:24]


def _describe_rate(rate: str) -> str:
    limit = parse(rate)
    minutes = limit.get_expiry() // 60
    if minutes == 60:
        return gettext("%(amount)s per hour") % {"amount": limit.amount}
    phrase = ngettext("%(amount)s per minute", "%(amount)s per %(count)s minutes", minutes)
    return phrase % {"amount": limit.amount, "count": minutes}


_TOO_MANY_FROM_ADDRESS = gettext_noop(
    "Too many requests of this kind from this address: the limit is %(rate)s."
)

# The limits by address allow for a class of 150 people behind one address.
FAILED_SIGN_INS = Window(
    gettext_noop("Too many failed sign-ins for this name: the limit is %(rate)s."), "10 per minute"
)
FAILED_RECOVERIES = Window(
    gettext_noop("Too many wrong recovery codes for this name: the limit is %(rate)s."),
    "10 per 10 minutes",
)
REPORTS = Window(gettext_noop("Too many reports: the limit is %(rate)s."), "10 per hour")
REPORTS_BY_ADDRESS = Window(
    gettext_noop("Too many reports from this address: the limit is %(rate)s."), "100 per hour"
)
SIGN_INS = Window(
    gettext_noop("Too many sign-ins from this address: the limit is %(rate)s."), "200 per minute"
)
NEW_USERS = Window(
    gettext_noop("Too many new guests and accounts from this address: the limit is %(rate)s."),
    "200 per 10 minutes",
)
VERIFICATIONS = Window(
    gettext_noop("Too many verifications from this address: the limit is %(rate)s."),
    "200 per minute",
)
NEW_RACES = Window(
    gettext_noop("Too many new races and deals: the limit is %(rate)s."),
    "60 per minute",
    "1200 per 10 minutes",
)
RENAMES = Window(
    gettext_noop("Too many renames: the limit is %(rate)s."), "10 per minute", "600 per 10 minutes"
)
RESERVE_DEALS = Window(
    gettext_noop(
        "Too many winnable deals from this address while they are scarce: the limit is %(rate)s."
    ),
    "10 per minute",
)
NEW_ANALYSES = Window(
    gettext_noop("Too many new analyses from this address: the limit is %(rate)s."),
    "300 per 10 minutes",
)
BLOCKS = Window(
    gettext_noop("Too many blocks: the limit is %(rate)s."), "60 per minute", "600 per 10 minutes"
)
WATCHES = Window(
    gettext_noop("Too many topics watched from this address: the limit is %(rate)s."),
    "1200 per minute",
)
NAME_SEARCHES = Window(
    gettext_noop("Too many searches for players from this address: the limit is %(rate)s."),
    "600 per minute",
)
NEW_TOKENS = Window(
    gettext_noop("Too many new tokens: the limit is %(rate)s."),
    "60 per minute",
    "600 per 10 minutes",
)
OAUTH_CALLS = Window(
    gettext_noop("Too many calls for apps' tokens from this address: the limit is %(rate)s."),
    "600 per minute",
)
SEARCHES = Window(
    gettext_noop("Too many hints and bots: the limit is %(rate)s."),
    "200 per minute",
    "600 per minute",
)
TABLES = Window(
    gettext_noop(
        "Too many profiles, tables and QR codes from this address: the limit is %(rate)s."
    ),
    "600 per minute",
)
REPLAYS = Window(
    gettext_noop("Too many replays and analyses from this address: the limit is %(rate)s."),
    "3000 per minute",
)
EXPORTS = Window(
    gettext_noop("Too many exports from this address: the limit is %(rate)s."), "60 per minute"
)
