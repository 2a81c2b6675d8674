import json
import os
import pty
import re
import subprocess
import sys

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


def lines_of(*replays, end="\n"):
    return "".join(json.dumps(each, ensure_ascii=False) + end for each in replays)


@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8", "\n"), ("utf-16", "\r\n\r\n"), ("utf-8-sig", "\r")]
)
def test_a_file_with_a_replay_on_each_line_is_checked_whole(tmp_path, encoding, end):
    text = lines_of(*[sample_replay()] * 60, end=end).removesuffix(end)
    (file := tmp_path / "replays.ndjson").write_bytes(text.encode(encoding))
    (keys := tmp_path / "keys.json").write_text(json.dumps(KEY_SET))
    done = run_duchess("verify", file, "--keys", keys)
    said = "Verified: all 60 replays are legal, and their signatures are good.\n"
    assert (done.returncode, done.stdout, done.stderr) == (0, said, "")


def test_each_bad_line_is_named_and_the_rest_are_still_checked():
    good, bad = sample_replay() | {"note": "line\u2028break"}, sample_replay()
    bad["players"][1]["moves"][1][0] = "redeal"
    text = lines_of(good, bad, good)
    assert run_duchess("verify", "-", stdin=text.encode()).returncode == 1
    cut = (text + lines_of(good)[:300]).encode()
    done = run_duchess("verify", "-", stdin=cut)
    assert (done.returncode, done.stdout.splitlines()) == (
        2,
        [
            "Line 2: Not legal. 李, move 2: You can redeal only when the stock is empty.",
            "Line 4: The file is cut off: it ends in the middle of the JSON. Download it again.",
            "Of 4 replays: 2 legal, 1 not legal, 1 unreadable.",
        ],
    )
    as_json = run_duchess("verify", "-", "--json", stdin=cut).stdout.splitlines()
    verdicts = [(each["line"], each["legal"]) for each in map(json.loads, as_json)]
    assert verdicts == [(1, True), (2, False), (3, True), (4, False)]


@pytest.mark.parametrize(
    ("write", "encoding", "line"),
    [
        (json.dumps, "utf-8", "1"),
        (lambda many: json.dumps(many, indent=2), "utf-16", r"\d{4,}"),
        (lambda many: "\n".join(json.dumps(each, indent=2) for each in many), "utf-8", r"\d{4,}"),
    ],
)
def test_each_replay_of_an_array_or_an_indented_stream_is_checked(tmp_path, write, encoding, line):
    replays = [sample_replay()] * 40 + [sample_replay() | {"seed": "other"}, sample_replay()]
    (file := tmp_path / "replays.ndjson").write_text(write(replays), encoding)
    fault, summary = run_duchess("verify", file).stdout.splitlines()
    assert re.match(f"Replay 41, at line {line}: Not legal", fault)
    assert summary == "Of 42 replays: 41 legal, 1 not legal."


@pytest.mark.parametrize(("lost", "position"), [(1, 3), (50, 2)])
def test_an_array_that_is_cut_off_does_not_pass(lost, position):
    done = run_duchess("verify", "-", stdin=json.dumps([sample_replay()] * 2).encode()[:-lost])
    assert (done.returncode, f"in replay {position}, it is cut off" in done.stderr) == (2, True)


@pytest.mark.parametrize(("encoding", "bad"), [("utf-8", b"\xeb"), ("utf-16-le", b"\x00\xd8")])
def test_a_bad_byte_spoils_only_its_own_line(encoding, bad):
    lines = [lines_of(sample_replay()).encode(encoding)] * 5
    lines[3] = lines[3].replace("ë".encode(encoding), bad)
    fault, summary = run_duchess("verify", "-", stdin=b"".join(lines)).stdout.splitlines()
    assert fault.startswith("Line 4: The file is not UTF-8")
    assert summary == "Of 5 replays: 4 legal, 1 unreadable."


def test_a_stream_may_be_empty_or_begin_with_a_damaged_line(tmp_path):
    (file := tmp_path / "new.ndjson").touch()
    done = run_duchess("verify", file)
    assert (done.returncode, done.stdout) == (0, "There are no replays in it.\n")
    done = run_duchess(
        "verify", "-", "--lines", stdin=lines_of(*[sample_replay()] * 2)[9:].encode()
    )
    assert (done.returncode, done.stdout.splitlines()[1]) == (
        2,
        "Of 2 replays: 1 legal, 1 unreadable.",
    )


def test_a_terminal_is_shown_progress(tmp_path):
    (file := tmp_path / "replays.ndjson").write_text(lines_of(*[sample_replay()] * 3), "utf-8")
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "config.cli", "verify", file]
    subprocess.run(command, stdout=subprocess.PIPE, stderr=theirs, check=True)
    assert re.search(r"\[#+\] +100% +3 replays", os.read(ours, 4096).decode())
