"""Verifying a replay with no server."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from .engine.errors import UnreadableReplay
from .engine.replay.document import read_replay
from .errors import RuleError, in_words
from .types import Replay


def verify_replay(
    replay: Replay | bytes, keys: Sequence[Mapping[str, str]] | Mapping[str, Any] = ()
) -> dict[str, Any]:
    """Play a replay or its file through the rules, check its signature, and return the verdict.

    `keys` is what `Client.keys` returns, or a JWK set. Raise `RuleError` if it is not a replay.
    """
    # Importing cryptography is slow, and most programs verify nothing.
    from .engine.replay.signatures import read_keys
    from .engine.replay.verdict import verdict

    data = replay if isinstance(replay, bytes) else json.dumps(replay).encode()
    try:
        trusted = read_keys(keys if isinstance(keys, Mapping) else {"keys": list(keys)})
        found = verdict(read_replay(data), trusted)
    except UnreadableReplay as error:
        raise RuleError(f"That cannot be verified: {in_words(error.reason)}.") from None
    for problem in found["problems"]:
        problem["detail"] = in_words(problem.pop("reason"))
    return found
