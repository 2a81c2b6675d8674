"""Streaming public replays, one in memory at a time."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from datetime import datetime

from django.utils.translation import gettext

from games import clock
from games.errors import Invalid, Unavailable
from games.infra.lookup import is_id
from games.infra.paging import Cursor, in_order
from games.infra.threads import in_export_thread
from games.models import Race

from .services import get_or_create_replay

_PAGE_SIZE = 100


def start_of_stream(since: datetime | None, after_id: str | None) -> Cursor:
    """Return the cursor at which the replay stream starts: `since` or just after race `after_id`.

    If both are given, the later one applies.
    """
    start = Cursor((clock.to_ms(since) if since else 0,), "")
    if after_id is None:
        return start
    race = Race.objects.filter(pk=after_id).first() if is_id(after_id) else None
    if race is None or race.finish_stamp is None:
        raise Invalid({"after": [gettext("Must be the `race` of a replay from this stream.")]})
    return max(start, Cursor((race.finish_stamp,), race.id))


async def stream_public_replays(start: Cursor) -> AsyncIterator[bytes]:
    """Yield public races' replays as NDJSON, in the order that the races finished."""
    stamped = Race.objects.filter(finish_stamp__isnull=False).only("finish_stamp")
    cursor: Cursor | None = start
    while cursor:
        races, cursor = await in_export_thread(
            in_order, stamped, ["finish_stamp", "id"], cursor, _PAGE_SIZE
        )
        for race in races:
            yield await get_or_create_replay_with_retries(race.id) + b"\n"


async def get_or_create_replay_with_retries(race_id: str) -> bytes:
    """Return a race's replay for a streamed response, trying up to ten times if the server is busy.

    The response has already begun, so it is too late to send a 503.
    """
    for _ in range(10):
        with suppress(Unavailable):
            return await in_export_thread(get_or_create_replay, race_id)
        await asyncio.sleep(1)
    raise Unavailable
