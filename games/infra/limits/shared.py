"""The Redis in which limits are counted, if there is one and it is answering."""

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

_REST_S = 2  # after a failure, so that a hung Redis does not slow every request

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
    return bool(settings.REDIS_URL) and time.monotonic() - _failed_at > _REST_S


def attempt(action: Callable[[Redis], T]) -> T | None:
    """The action's result, or None if it has to be done without Redis."""
    global _failed_at
    if is_up():
        try:
            return action(client())
        except (RedisError, *OUTAGE_ERRORS) as error:  # the database names our keys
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
