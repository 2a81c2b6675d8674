"""Replay jobs. They take and return plain values, so that they can run in another process."""

import orjson
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from ..views import Json, board_view, game_view
from .document import read_replay
from .judge import find_problems, states
from .signatures import read_keys, sign
from .verdict import verdict, verdict_with_caveats


def signed_file(replay: Json, private_key: bytes) -> bytes:
    """Sign a replay, and return the signed replay as JSON bytes."""
    return orjson.dumps(sign(replay, Ed25519PrivateKey.from_private_bytes(private_key)))


def sign_file(data: bytes, private_key: bytes) -> bytes:
    """Sign a replay that is already JSON, replacing any earlier signature."""
    return signed_file(orjson.loads(data), private_key)


def verdict_on_file(data: bytes, jwk_set: Json) -> Json:
    return verdict(read_replay(data), read_keys(jwk_set))


def verdict_with_caveats_on_file(data: bytes, jwk_set: Json) -> Json:
    return verdict_with_caveats(read_replay(data), read_keys(jwk_set))


def boards_in_file(data: bytes, player: int) -> bytes:
    """Return JSON of one player's board at the deal and after each move.

    This lets a viewer show a replay without implementing the rules.
    """
    return _boards(orjson.loads(data), player)


def boards_in_upload(data: bytes, player: int) -> bytes | None:
    """Return `boards_in_file` for a file that may be anyone's, or None if it is not legal."""
    replay = read_replay(data)
    return None if find_problems(replay) else _boards(replay, player)


def history(game: bytes) -> bytes:
    """Return JSON of all that a player has been shown. `game` is a replay of their game alone."""
    replay = orjson.loads(game)
    moves = [move for move, _ in replay["players"][0]["moves"]]
    return orjson.dumps({"moves": moves, "games": [game_view(each) for each in states(replay, 0)]})


def _boards(replay: Json, player: int) -> bytes:
    return orjson.dumps({"boards": [board_view(game.position) for game in states(replay, player)]})
