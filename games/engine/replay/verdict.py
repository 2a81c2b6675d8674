"""The verdict on a replay, which combines the checks of its moves and of its signature."""

from ..caveats import caveats
from ..views import Json
from .judge import find_problems
from .signatures import Keys, check_signature


def verdict(replay: Json, keys: Keys) -> Json:
    problems = find_problems(replay)
    signature = check_signature(replay, keys)
    return {
        "verified": not problems and signature == "good",
        "legal": not problems,
        "signature": signature,
        "problems": problems,
    }


def verdict_with_caveats(replay: Json, keys: Keys) -> Json:
    return verdict(replay, keys) | {"caveats": caveats(replay)}
