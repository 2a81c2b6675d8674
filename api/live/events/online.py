"""Tracking which users have an event socket on this worker, and storing that in the database."""

import time
from collections import Counter
from contextlib import suppress

from django.conf import settings

from games.accounts import online
from games.accounts.directory import online_summary
from games.engine.views import Json
from games.errors import Unavailable
from games.infra.bulletins import PUBLIC
from games.infra.threads import in_thread
from games.models.base import new_id

from . import hub

_WORKER_ID = new_id()

_sockets: Counter[str] = Counter()
_left_at: dict[str, float] = {}  # a user who is between two pages stays online
_stored: set[str] = set()
departures: set[str] = set()  # users whose last socket here has just closed
summary: Json = {"people": 0, "bots": []}


def arrive(user_id: str) -> None:
    _sockets[user_id] += 1
    _left_at.pop(user_id, None)


def depart(user_id: str) -> None:
    _sockets[user_id] -= 1
    if not _sockets[user_id]:
        del _sockets[user_id]
        _left_at[user_id] = time.monotonic()
        departures.add(user_id)


def is_here(user_id: str) -> bool:
    return user_id in _sockets


async def store_arrival(user_id: str) -> None:
    """Record at once that a user is online, so that others can find them as they connect."""
    if user_id not in _stored:
        with suppress(Unavailable):
            await _store({user_id})


async def retire() -> None:
    if _stored:
        _stored.clear()
        await in_thread(online.delete_worker, _WORKER_ID)


async def sync_with_database() -> None:
    """Save which users are connected to this worker, and broadcast any change in who is online.

    The number of queries does not grow with the number of users.
    """
    long_ago = time.monotonic() - settings.WAITS.readiness_grace
    if gone := [user_id for user_id, at in _left_at.items() if at < long_ago]:
        await in_thread(online.mark_offline, _WORKER_ID, gone)
        _stored.difference_update(gone)
        for user_id in gone:
            if _left_at.get(user_id, long_ago) < long_ago:
                del _left_at[user_id]
    if _sockets:
        await _store(_sockets.keys() - _stored)
    departures.update(await in_thread(online.delete_expired_workers))
    if (latest := await in_thread(online_summary)) != summary:
        summary.update(latest)
        hub.deliver("online", "", summary, [PUBLIC])


async def _store(user_ids: set[str]) -> None:
    if not await in_thread(online.mark_online, _WORKER_ID, user_ids):
        _stored.clear()  # another worker retired this one as dead
    _stored.update(user_ids)
