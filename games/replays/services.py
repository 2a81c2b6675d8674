"""Signing a finished race's replay, and checking anyone's."""

import zlib
from collections.abc import Callable
from typing import Any, TypeVar

import orjson
from django.core.cache import cache

from games.engine.errors import UnreadableReplay
from games.engine.replay import jobs
from games.engine.replay.document import MAX_PLAYERS
from games.engine.views import Json
from games.errors import Invalid, NotFound
from games.infra import offload
from games.infra.once import one_at_a_time
from games.models import Race, Replay
from games.races.locking import advance_race, lock_race
from games.races.results import require_finished
from games.races.selectors import games_of

from .keys import get_or_create_signing_key
from .selectors import key_set, names_are_current, unsigned_replay

T = TypeVar("T")

# About 600 moves, which take a few ms and are not worth a trip to another process.
_SMALL_FILE_BYTES = 9600


def get_or_create_replay(race_id: str) -> bytes:
    """The signed replay. It is made when first asked for, and the same bytes ever after."""
    return _replay_of(require_finished(advance_race(race_id)))


def _replay_of(race: Race) -> bytes:
    with one_at_a_time(f"replay/{race.id}"):
        while not (stored := _stored_replay(race.id)):
            _sign_and_store(race)
    return bytes(stored[0])


def _stored_replay(race_id: str) -> list[bytes | memoryview]:
    return list(Replay.objects.filter(race=race_id).values_list("body", flat=True))


def sign(unsigned: Json) -> bytes:
    key = get_or_create_signing_key().private_bytes_raw()
    return _run(jobs.sign_file, orjson.dumps(unsigned), key)


def _sign_and_store(race: Race) -> None:
    unsigned = unsigned_replay(race)
    body = sign(unsigned)
    with lock_race(race.id):
        if names_are_current(unsigned, games_of(race.id)) and not _stored_replay(race.id):
            Replay.objects.create(race=race, body=body)


def get_or_create_boards(race_id: str, player: int) -> bytes:
    """One player's boards, cached for a while: everyone in a race opens its replay at once."""
    race = require_finished(advance_race(race_id))
    key = f"boards/{race.id}/{min(player, MAX_PLAYERS)}"
    with one_at_a_time(key):
        if packed := cache.get(key):
            return zlib.decompress(packed)
        boards = _boards_in(_replay_of(race), min(player, MAX_PLAYERS))
        cache.set(key, zlib.compress(boards, 1))
        return boards


def _boards_in(replay: bytes, player: int) -> bytes:
    try:
        return _run(jobs.boards_in_file, replay, player)
    except IndexError:
        raise NotFound("The replay has no such player. They are counted from 0.") from None


def verify(data: bytes) -> Json:
    try:
        return _run(jobs.verdict_with_caveats_on_file, data, key_set())
    except UnreadableReplay as error:
        raise Invalid({"body": [str(error)]}) from None


def _run(job: Callable[..., T], file: bytes, *args: Any) -> T:
    is_small = len(file) <= _SMALL_FILE_BYTES
    return job(file, *args) if is_small else offload.replays.run(job, file, *args)
