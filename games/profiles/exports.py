"""A user's races and data, as streams that hold one page in memory at a time."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

import orjson

from games import clock
from games.accounts.selectors import token_view, user_view
from games.engine.views import Json
from games.errors import Unavailable
from games.infra.db import in_export_thread
from games.infra.paging import Cursor
from games.models import Race, User
from games.races.listings import visible_races
from games.races.selectors import as_sent, race_views
from games.ratings import selectors as ratings
from games.replays.services import replay_file

_PAGE_SIZE = 25


async def finished_races(
    viewer: User | None, player: User, origin: str, *, replays: bool
) -> AsyncIterator[bytes]:
    """NDJSON of those of the player's finished races that the viewer may list."""
    async for race in _races(viewer, origin, replays, player.id, [Race.Status.FINISHED]):
        yield race + b"\n"


async def everything_about(user: User, origin: str) -> AsyncIterator[bytes]:
    """One JSON object: the account, and each of its races with any replay."""
    head = await in_export_thread(_account_view, user)
    yield orjson.dumps(head).removesuffix(b"}") + b',"races":['
    separator = b""
    async for race in _races(user, origin, True):
        yield separator + race
        separator = b","
    yield b"]}"


def _account_view(user: User) -> Json:
    return {
        "user": user_view(user),
        "created_at": clock.timestamp(user.created_at),
        "tokens": [token_view(token) for token in user.tokens.all()],
        "ranking": ratings.entry_of(user),
        "hosted_series": list(user.hosted_series.order_by("created_at").values("id", "name")),
    }


async def _races(
    viewer: User | None,
    origin: str,
    replays: bool,
    player_id: str | None = None,
    statuses: list[str] | None = None,
) -> AsyncIterator[bytes]:
    def read_page(after: Cursor | None) -> tuple[list[Json], Cursor | None]:
        page = visible_races(
            viewer,
            size=_PAGE_SIZE,
            after=after,
            statuses=statuses or (),
            player_id=player_id,
            public=player_id is not None,
        )
        return race_views(page.rows), page.next

    cursor = None
    while True:
        races, cursor = await in_export_thread(read_page, cursor)
        for race in races:
            if replays and race["status"] == Race.Status.FINISHED and not race["deal"]["sealed"]:
                race["replay"] = orjson.Fragment(await _replay(race["id"]))
            yield orjson.dumps(as_sent(race, origin))
        if cursor is None:
            return


async def _replay(race_id: str) -> bytes:
    """The stream's status has been sent, so a busy moment is waited out here."""
    for _ in range(10):
        with suppress(Unavailable):
            return await in_export_thread(replay_file, race_id)
        await asyncio.sleep(1)
    raise Unavailable
