"""Signing and storing replays, and verifying uploaded ones."""

import zlib
from collections.abc import Callable
from typing import Any, TypeVar

import orjson
from django.core.cache import cache
from django.utils.translation import gettext

from games.engine.errors import UnreadableReplay
from games.engine.replay import jobs
from games.engine.replay.document import MAX_PLAYERS
from games.engine.views import Json
from games.errors import Invalid, NotFound
from games.infra import offload
from games.infra.lookup import is_id
from games.infra.once import one_at_a_time
from games.models import Race, Replay
from games.races.locking import advance_race, lock_race
from games.races.results import require_finished
from games.races.seats import get_started_game, timed_moves
from games.races.selectors import get_race
from games.words.caveats import describe_verdict
from games.words.reasons import explain

from .keys import get_or_create_signing_key
from .selectors import key_set, names_are_current, unsigned_replay

T = TypeVar("T")

# A file this small (about 600 moves) takes a few ms, so it is not sent to another process.
_SMALL_FILE_BYTES = 9600


def get_or_create_replay(race_id: str) -> bytes:
    """Return a finished race's signed replay, signing and storing it on the first request."""
    if stored := _stored_replay(race_id):
        return stored
    race = require_finished(advance_race(race_id))
    with one_at_a_time(f"replay/{race.id}") as has_waited:
        stored = _stored_replay(race.id) if has_waited else None
        while not stored:
            stored = _sign_and_store(race)
            race = race if stored else get_race(race_id)
    return stored


def _stored_replay(race_id: str) -> bytes | None:
    bodies = Replay.objects.filter(race=race_id).values_list("body", flat=True)
    return next(map(bytes, bodies), None) if is_id(race_id) else None


def sign(unsigned: Json) -> bytes:
    key = get_or_create_signing_key().private_bytes_raw()
    return _run(jobs.sign_file, orjson.dumps(unsigned), key)


def _sign_and_store(race: Race) -> bytes | None:
    """Return the replay that is now stored, or None if a player's name was removed meanwhile."""
    unsigned = unsigned_replay(race)
    body = sign(unsigned)
    with lock_race(race.id) as locked:
        if not names_are_current(unsigned, locked.roster):
            return None
        return _stored_replay(race.id) or bytes(Replay.objects.create(race=race, body=body).body)


def get_or_create_boards(race_id: str, player: int) -> bytes:
    """Return, as JSON, the board after each move of the replay's player at index `player`.

    The result is cached, since a race's players tend to open its replay at the same time.
    """
    if not is_id(race_id):
        raise NotFound(gettext("There is no race with that id."))
    key = f"boards/{race_id}/{min(player, MAX_PLAYERS)}"
    with one_at_a_time(key):
        if packed := cache.get(key):
            return zlib.decompress(packed)
        replay = get_or_create_replay(race_id)
        boards = _boards_in(jobs.boards_in_file, replay, min(player, MAX_PLAYERS))
        cache.set(key, zlib.compress(boards, 1))
        return boards


def _boards_in(job: Callable[[bytes, int], T], replay: bytes, player: int) -> T:
    try:
        return _run(job, replay, player)
    except IndexError:
        raise NotFound(gettext("The replay has no such player. They are counted from 0.")) from None


def verify(data: bytes) -> Json:
    return describe_verdict(_run(jobs.verdict_with_caveats_on_file, data, key_set()))


def boards_in_upload(data: bytes, player: int) -> bytes:
    boards = _boards_in(jobs.boards_in_upload, data, player)
    if boards is None:
        raise Invalid({"body": [gettext("That replay is not legal. Verify it to see why.")]})
    return boards


def own_history(race_id: str, user_id: str) -> bytes:
    """Return, as JSON, a player's moves and each Game that they were shown, even in mid-race."""
    race = advance_race(race_id)
    moves = timed_moves(get_started_game(race, user_id).pk)
    replay = {
        "variant": race.deal.variant,
        "seed": race.deal.seed,
        "undo": race.undo,
        "ended_ms": moves[-1][1] if moves else 0,
        "players": [{"moves": moves}],
    }
    return _run(jobs.history, orjson.dumps(replay))


def _run(job: Callable[..., T], file: bytes, *args: Any) -> T:
    """Run a job on a replay file: in this process if it is small, or else in a helper process."""
    is_small = len(file) <= _SMALL_FILE_BYTES
    try:
        return job(file, *args) if is_small else offload.replays.run(job, file, *args)
    except UnreadableReplay as error:
        raise Invalid({"body": [explain(error.reason)]}) from None
