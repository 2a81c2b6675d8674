"""Streaming exports of a user's races and account data, one page in memory at a time."""

from collections.abc import AsyncIterator

import orjson

from games import clock
from games.accounts.events import exporting_user
from games.accounts.selectors import own_tokens, preferences_view, token_view, user_view
from games.engine.views import Json
from games.infra.events import merge_answers
from games.infra.lazy_json import encode
from games.infra.paging import Cursor
from games.infra.threads import in_export_thread
from games.models import Race, User
from games.races.listings import visible_races
from games.races.selectors import race_for_reader, race_views
from games.ratings import selectors as ratings
from games.replays.streams import get_or_create_replay_with_retries

_PAGE_SIZE = 25


async def stream_finished_races(
    viewer: User | None, player: User, origin: str, *, replays: bool
) -> AsyncIterator[bytes]:
    """Yield, as NDJSON, the player's finished races that the viewer may see."""
    async for race in _races(viewer, origin, replays, player.id, [Race.Status.FINISHED]):
        yield race + b"\n"


async def stream_account(user: User, origin: str) -> AsyncIterator[bytes]:
    """Yield the chunks of one JSON object: the account's data, and its races with replays."""
    head = await in_export_thread(_account_view, user, origin)
    yield encode(head).removesuffix(b"}") + b',"races":['
    separator = b""
    async for race in _races(user, origin, True):
        yield separator + race
        separator = b","
    yield b"]}"


def _account_view(user: User, origin: str) -> Json:
    return {
        "user": user_view(user),
        "created_at": clock.timestamp(user.created_at),
        "tokens": [token_view(token) for token in own_tokens(user)],
        "ranking": ratings.entry_of(user),
        "blocks": [user_view(each.blocked) for each in user.blocks.select_related("blocked")],
        "preferences": preferences_view(user),
        **merge_answers(exporting_user, user=user, origin=origin),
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
                race["replay"] = orjson.Fragment(
                    await get_or_create_replay_with_retries(race["id"])
                )
            yield orjson.dumps(race_for_reader(race, origin))
        if cursor is None:
            return
