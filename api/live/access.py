"""Closes a socket when the token or sign-in that opened it is revoked."""

from collections.abc import Callable, Iterable

from django.conf import settings

from games.accounts.tokens import REVOKED_TOPIC, revoked_among
from games.engine.views import Json
from games.infra.bus import get_bus
from games.infra.db import in_thread
from games.infra.loops import repeat

_PER_QUERY = 250

# How to close each socket, by its token's id or, for a cookie, by both its user's id and its key.
_closers: dict[str, set[Callable[[], None]]] = {}


def watch(credential: str, close: Callable[[], None]) -> None:
    _closers.setdefault(credential, set()).add(close)


def unwatch(credential: str, close: Callable[[], None]) -> None:
    _closers[credential].discard(close)
    if not _closers[credential]:
        del _closers[credential]


async def close_revoked_forever() -> None:
    with get_bus().subscription(REVOKED_TOPIC, _hear):
        await repeat(_recheck, settings.WAITS.access_recheck)


async def _recheck() -> None:
    """Ask the database, in case a message was lost."""
    credentials = list(_closers)
    for first in range(0, len(credentials), _PER_QUERY):
        _close(await in_thread(revoked_among, credentials[first : first + _PER_QUERY]))


def _hear(event: Json) -> None:
    _close(event["credentials"])


def _close(credentials: Iterable[str]) -> None:
    for credential in credentials:
        for close in list(_closers.get(credential, ())):
            close()
