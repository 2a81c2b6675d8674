"""The Redis client for rate limits, with a fallback for when Redis is absent or down."""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import TypeVar

from django.conf import settings
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.exceptions import NoPermissionError
from redis.retry import Retry

from games.infra.db_errors import OUTAGE_ERRORS

logger = logging.getLogger(__name__)

T = TypeVar("T")

_RETRY_AFTER_S = 2  # skip Redis this long after a failure, so that it cannot slow every request

_failed_at = float("-inf")


@cache
def client() -> Redis:
    return Redis.from_url(
        settings.REDIS_URL,
        socket_timeout=0.5,
        socket_connect_timeout=0.5,
        retry=Retry(NoBackoff(), 1),
    )


def is_up() -> bool:
    return bool(settings.REDIS_URL) and time.monotonic() - _failed_at > _RETRY_AFTER_S


def attempt(action: Callable[[Redis], T]) -> T | None:
    """Call `action` with the Redis client. Return its result, or None if Redis is unavailable."""
    global _failed_at
    if is_up():
        try:
            return action(client())
        except (RedisError, *OUTAGE_ERRORS) as error:  # the key prefix needs a database query
            if isinstance(error, NoPermissionError):
                _note_refusal()
            _failed_at = time.monotonic()
    return None


@cache
def _note_refusal() -> None:
    logger.warning(
        "Redis refuses to count rate limits, so each worker counts its own. "
        "Its user needs the keys ~duchess.*, and scripting."
    )
