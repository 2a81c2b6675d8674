"""A signed replay made without a server."""

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from games.engine.replay.signatures import public_jwk, sign
from games.engine.seeds import commitment

from .lines import SEED, WIN

KEY = Ed25519PrivateKey.from_private_bytes(bytes(range(32)))
KEY_SET = {"keys": [public_jwk(KEY.public_key())]}


def sample_replay():
    won_ms = 100 * len(WIN)
    players = [
        {"user": {"id": "a", "name": "Zoë"}, "status": "won", "place": 1, "best": 52,
         "best_ms": won_ms, "moves": [[move, 100 * seq] for seq, move in enumerate(WIN, 1)]},
        {"user": {"id": "b", "name": "李"}, "status": "timed_out", "place": 2, "best": 1,
         "best_ms": 50, "moves": [["r2-f", 50], ["draw", 70]]},
    ]  # fmt: skip
    replay = {
        "format": "duchess-replay/1", "race": "r", "variant": "duchess", "seed": SEED,
        "commitment": commitment("duchess", SEED), "sealed": False, "rated": False, "undo": "full",
        "time_limit_s": 900, "grace_s": 60, "starts_at": "2026-01-01T00:00:00.000Z",
        "ended_ms": won_ms + 60000, "players": players,
    }  # fmt: skip
    return sign(replay, KEY)
