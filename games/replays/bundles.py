"""Signing and streaming a bundle, with one replay in memory at a time."""

from collections.abc import AsyncIterator

from games import clock
from games.engine.replay.bundles import race_ids
from games.engine.replay.document import BUNDLE_FORMAT
from games.engine.views import Json

from .services import sign
from .streams import get_or_create_replay_with_retries


def sign_bundle(record: Json) -> AsyncIterator[bytes]:
    """Sign a season's or a tournament's record now, and return the chunks of its whole bundle."""
    head = sign({"format": BUNDLE_FORMAT, "made_at": clock.timestamp(clock.now()), **record})

    async def chunks() -> AsyncIterator[bytes]:
        yield head.removesuffix(b"}") + b',"replays":['
        for index, race_id in enumerate(race_ids(record)):
            yield b"," * bool(index) + await get_or_create_replay_with_retries(race_id)
        yield b"]}"

    return chunks()
