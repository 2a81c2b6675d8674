import json

import pytest

from games.engine.errors import UnreadableReplay
from games.engine.replay.jobs import verdict_on_file
from games.engine.replay.signatures import sign
from tests.support.reasons import refused
from tests.support.replays import KEY, KEY_SET, sample_replay

GOOD = {"verified": True, "legal": True, "signature": "good", "problems": []}
TEXT = json.dumps(sample_replay(), ensure_ascii=False)


def judge(replay, keys=KEY_SET):
    return verdict_on_file(json.dumps(replay).encode(), keys)


def edited(path, value):
    replay = owner = sample_replay()
    for key in path[:-1]:
        owner = owner[key]
    owner[path[-1]] = value
    return replay


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.replace(": 900,", ": 900.0,").encode(),
        json.dumps(sample_replay(), indent="\t", sort_keys=True).replace("\n", "\r\n").encode(),
    ],
    ids=["plain", "bom", "utf-16", "utf-16-be", "900.0", "reformatted"],
)
def test_a_replay_verifies_however_it_was_saved(data):
    assert verdict_on_file(data, KEY_SET) == GOOD


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        (["seed"], "summer", ("commitment_mismatch", None, None)),
        (["seed"], "pysol:x", ("bad_seed", None, None)),
        (["players", 1, "moves", 1, 0], "redeal", ("illegal_move", 1, 2)),
        (["players", 1, "moves", 1, 0], "fly", ("bad_move", 1, 2)),
        (["players", 1, "moves", 1, 1], 49, ("bad_time", 1, 2)),
        (["players", 1, "moves", 0, 1], -1, ("bad_time", 1, 1)),
        (["players", 1, "moves", 1, 1], 10**9, ("bad_time", 1, 2)),
        (["players", 1, "moves"], [["stop", 1], ["r1-f", 2]], ("illegal_move", 1, 2)),
        (["players", 1, "status"], "won", ("wrong_status", 1, None)),
        (["players", 1, "best"], 2, ("wrong_best", 1, None)),
        (["players", 0, "best_ms"], 1, ("wrong_best_ms", 0, None)),
        (["players", 1, "place"], 1, ("wrong_place", 1, None)),
    ],
)
def test_a_false_claim_is_found(path, value, fault):
    verdict = judge(edited(path, value))
    assert (verdict["verified"], verdict["legal"], verdict["signature"]) == (False, False, "bad")
    [problem] = verdict["problems"]
    assert (problem["code"], problem["player"], problem["seq"]) == fault


@pytest.mark.parametrize(
    ("path", "value", "signature"),
    [
        (["players", 0, "user", "name"], "Mallory", "bad"),
        (["extra"], 1, "bad"),
        (["extra"], "\ud800", "bad"),
        (["extra"], 2**70, "bad"),
        (["signature"], None, "none"),
        (["signature"], "yes", "bad"),
        (["signature", "kid"], "other", "unknown_key"),
        (["signature", "ed25519"], sample_replay()["signature"]["ed25519"] + "!", "bad"),
    ],
)
def test_a_legal_replay_still_needs_its_signature(path, value, signature):
    assert judge(edited(path, value)) == GOOD | {"verified": False, "signature": signature}


def test_unknown_fields_are_kept_and_signed():
    assert judge(sign(sample_replay() | {"new": {"field": [1]}}, KEY)) == GOOD


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"<!doctype html>", "web page"),
        (b"%PDF-1.7", "PDF"),
        (b"name,score\nann,3", "not JSON"),
        (b"[1]", "not a replay"),
        (b'{"format": "duchess-replay/2"}', "duchess-replay/2"),
        (b"[" * 100_000, "nested too deeply"),
        (b"9" * 5000, "too long"),
        (TEXT.replace('"race"', '"seed"').encode(), "duplicate key, 'seed'"),
        (TEXT.replace(": 900,", ": 900.5,").encode(), "whole numbers"),
        (TEXT.replace(": 900,", ": NaN,").encode(), "whole numbers"),
        (TEXT.replace('"best": 52', '"best": true').encode(), r"number for 'players.0..best'"),
        (TEXT.replace('["draw", 70]', '["draw"]').encode(), r"players\[1\].moves\[1\]"),
        (TEXT.encode("cp1252", "replace"), "not UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_told_why(data, words):
    with refused(UnreadableReplay, words):
        verdict_on_file(data, KEY_SET)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_anywhere_is_called_cut_off(encoding):
    data = TEXT.encode(encoding)
    for length in range(8, len(data)):
        with refused(UnreadableReplay, "cut off"):
            verdict_on_file(data[:length], KEY_SET)


[JWK] = KEY_SET["keys"]
NAMELESS = {name: value for name, value in JWK.items() if name != "kid"}


@pytest.mark.parametrize(
    "keys",
    [
        {"keys": [NAMELESS]},
        {"keys": [NAMELESS | {"x": "A" * 43}, JWK]},
        {"keys": [JWK | {"kid": "their own name for it"}]},
        {"keys": [{"kty": "RSA"}, None, NAMELESS | {"x": "cut off"}, JWK]},
        {"keys": [JWK | {"x": JWK["x"] + "="}]},
        JWK,
    ],
)
def test_a_key_is_found_however_its_set_was_put_together(keys):
    assert judge(sample_replay(), keys) == GOOD
