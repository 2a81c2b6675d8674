"""A bundle that has been changed never verifies, and `duchess verify` says what is wrong."""

import copy
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from config.commands import bundles
from games.engine.errors import UnreadableReplay
from games.engine.replay.bundles import read_bundle
from games.engine.replay.signatures import read_keys
from tests.support.competitions import Club, beat, verify
from tests.support.server import run_duchess


@pytest.fixture(scope="module")
def played(server):
    club = Club(server.url, "Ann", "Bob", "Cat", listed=True)
    ann, bob, cat = club.members
    season = club.plan(nights=2, final_size=3, best_of=1)
    club.play_night(season, 1, [ann, bob, cat])
    club.play_night(season, 2, [bob, cat])
    club.organiser.post(f"/tournaments/{season['final']}/start")
    beat(cat, bob, season["final"])
    beat(cat, ann, season["final"])
    return ann, ann.get(f"/seasons/{season['id']}/bundle"), read_keys(ann.get("/keys"))


def judge(bundle, keys):
    return bundles.judge(read_bundle(json.dumps(bundle).encode()), keys)


def test_a_final_that_is_not_seeded_from_the_table_is_pointed_out(played):
    _, bundle, keys = played
    assert judge(bundle, keys)["final_follows_table"] is True
    changed = copy.deepcopy(bundle)
    changed["standings"][0]["place"] = 9
    assert judge(changed, keys)["final_follows_table"] is False


def swap_seeds(bundle):
    bundle["final"]["players"].reverse()


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (lambda b: b["standings"][0].update(points=9), "wrong_row"),
        (lambda b: b["standings"].pop(), "wrong_row"),
        (lambda b: b.update(best_of=2), "wrong_row"),
        (lambda b: b["nights"][0]["rounds"][0].update(absent=3), "wrong_row"),
        (lambda b: b["replays"].pop(), "missing_replay"),
        (lambda b: b["nights"][1]["rounds"].extend(b["nights"][1]["rounds"]), "missing_replay"),
        (lambda b: b["nights"].pop(), "stray_replay"),
        (lambda b: b["replays"][0]["players"][0].update(best=52), "illegal_race"),
        (
            lambda b: b["final"]["matches"][2].update(winner=b["final"]["players"][0]["id"]),
            "wrong_winner",
        ),
        (swap_seeds, "wrong_players"),
    ],
)
def test_a_result_that_does_not_follow_is_found_even_with_no_keys(played, change, code):
    bundle = copy.deepcopy(played[1])
    assert judge(bundle, played[2])["verified"]
    change(bundle)
    assert judge(bundle, None)["problems"][0]["code"] == code


def paths_in(value, path=()):
    items = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else ()
    )
    return [
        found for key, inner in items for found in [(*path, key), *paths_in(inner, (*path, key))]
    ]


@given(data=st.data())
def test_no_change_verifies_or_crashes(played, data):
    bundle = copy.deepcopy(played[1])
    head = bundle | {"replays": bundle["replays"][:1]}
    *steps, last = data.draw(st.sampled_from(paths_in(head)))
    owner = bundle
    for step in steps:
        owner = owner[step]
    values = [None, 0, -1, 7, True, "", "x", [], {}, [[]], bundle["players"][0]["id"]]
    owner[last] = data.draw(st.sampled_from([each for each in values if each != owner[last]]))
    try:
        found = judge(bundle, played[2])
    except UnreadableReplay:
        return
    assert not found["verified"]
    assert bundles.describe(bundle, found, had_keys=True).startswith("Not ")


def test_the_command_reads_a_resaved_file_or_a_pages_address(played, server, tmp_path):
    ann, bundle, _ = played
    resaved = json.dumps(bundle, indent=2, sort_keys=True).replace("\n", "\r\n")
    (tmp_path / "resaved.json").write_text(resaved, "utf-16")
    for source in (tmp_path / "resaved.json", f"{server.url}/seasons/{bundle['id']}"):
        done = run_duchess("verify", source, "--keys", server.url, "--json")
        assert (done.returncode, json.loads(done.stdout)["races"]) == (0, 4), done.stderr
    renamed = verify(ann, bundle | {"name": "Mine"}, tmp_path)
    assert (renamed.returncode, "changed after it was signed" in renamed.stdout) == (1, True)
    broken = verify(ann, bundle | {"nights": 3}, tmp_path)
    assert (broken.returncode, "'nights'" in broken.stderr) == (2, True)
    assert (
        "`duchess verify` checks it" in ann.send("POST", "/replays/verify", bundle).json()["detail"]
    )
