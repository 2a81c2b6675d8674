import json

import pytest

from tests.support.clients import running_race
from tests.support.replays import KEY_SET, sample_replay
from tests.support.server import run_duchess


@pytest.fixture
def verify(tmp_path):
    def run(replay, *flags, keys=None):
        (tmp_path / "replay.json").write_text(json.dumps(replay), encoding="utf-16")
        (tmp_path / "keys.json").write_text(json.dumps(keys), encoding="utf-8-sig")
        flags += ("--keys", tmp_path / "keys.json") if keys else ()
        env = {"DUCHESS_DATA_DIR": str(tmp_path / "data")}
        done = run_duchess("verify", tmp_path / "replay.json", *flags, env=env)
        assert not (tmp_path / "data").exists()
        return done.returncode, done.stdout + done.stderr

    return run


def test_a_good_replay_prints_its_standings(verify):
    status, text = verify(sample_replay(), keys=KEY_SET)
    assert status == 0
    assert text.startswith("Verified")
    assert "1. Zoë: won, 52 cards in 0:" in text
    assert json.loads(verify(sample_replay(), "--json", keys=KEY_SET)[1])["verified"]


def test_the_signature_counts_only_when_keys_are_given(verify):
    renamed = sample_replay()
    renamed["players"][0]["user"]["name"] = "\x1b[2JMallory"
    status, text = verify(renamed)
    assert (status, "\x1b" in text) == (0, False)
    assert verify(renamed, keys=KEY_SET)[0] == verify(sample_replay(), keys={"keys": []})[0] == 1


def test_the_first_fault_is_told_in_words(verify):
    replay = sample_replay()
    replay["players"][1]["moves"][1][0] = "redeal"
    words = "Not legal. 李, move 2: You can redeal only when the stock is empty.\n"
    assert verify(replay) == (1, words)


def test_unreadable_input_exits_with_2(verify, tmp_path):
    assert verify({"not": "a replay"})[0] == 2
    status, text = verify(sample_replay(), keys={"keys": 5})
    assert (status, "keys.json: This is not a JWK set" in text) == (2, True)
    missing = run_duchess("verify", tmp_path / "nothing")
    assert (missing.returncode, "No such file" in missing.stderr) == (2, True)


def test_standard_input():
    assert run_duchess("verify", "-", stdin=json.dumps(sample_replay()).encode()).returncode == 0


def test_a_servers_replay_by_the_address_of_its_page(server, ann):
    race_id = running_race(ann)
    page = f"{server.url}/races/{race_id}/replay"
    early = run_duchess("verify", page)
    assert (early.returncode, "has not finished" in early.stderr) == (2, True)
    ann.play(race_id, ["r1-f", "stop"])
    assert run_duchess("verify", page, "--keys", server.url).stdout.startswith("Verified")
    as_pasted = run_duchess("verify", f"{page}).", "--keys", f"{server.url}.")
    assert as_pasted.stdout.startswith("Verified")


def test_it_says_what_it_did_not_check_and_what_qualifies_the_result(verify):
    forged = sample_replay() | {"practice": {"race": "r", "user": "a", "seq": 125}, "hinted": True}
    forged["players"][0]["user"]["name"] = "Mallory"
    text = verify(forged)[1]
    assert text.index("names and times were not checked") < text.index("Mallory")
    for words in ("first 125 moves were copied", "gave hints", "could be studied"):
        assert words in text
    assert "not checked" not in verify(sample_replay(), keys=KEY_SET)[1]
