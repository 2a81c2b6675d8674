"""What players are told of each other during a race."""

import pytest

from tests.support.clients import running_race
from tests.support.lines import WIN
from tests.support.needs import eventually

REDEALT = WIN[: WIN.index("redeal") + 1]


def counts(player):
    return player["cards_out"], player["reserve_left"], player["pass"]


def kinds(socket):
    socket.settle()
    return [message["type"] for message in socket.seen]


def test_progress_has_counts_while_a_game_runs_and_after_it(ann, bob):
    race_id = running_race(ann, bob)
    assert [*map(counts, ann.get(f"/races/{race_id}")["players"])] == [(4, 12, 1)] * 2
    with bob.socket(race_id) as socket:
        socket.until("race")
        waste = ann.play(race_id, REDEALT[:-1])["board"]["waste_count"]
        ann.play(race_id, ["redeal"], first=len(REDEALT))
        told = socket.until("progress", seq=len(REDEALT))
    assert counts(told) == (52 - waste, 0, 2)
    assert ann.get(f"/races/{race_id}")["players"][0] == told
    ann.play(race_id, ["undo", "stop"], first=len(REDEALT) + 1)
    bob.play(race_id, ["r1-f", "stop"])
    ended = ann.get(f"/races/{race_id}")["players"]
    assert [*map(counts, ended)] == [(52 - waste, 0, 1), (5, 11, 1)]


def test_counts_outlast_a_deadline_and_are_copied_to_practice_and_ghosts(ann):
    race_id = running_race(ann, time_limit_s=3)
    ann.play(race_id, WIN[:2])
    eventually(lambda: ann.get(f"/races/{race_id}")["status"] == "finished")
    assert counts(ann.get(f"/races/{race_id}")["players"][0]) == (6, 10, 1)
    source = {"race": race_id, "user": ann.id}
    practice = ann.post("/races", {"practice": source | {"seq": 1}, "countdown_s": 0})["id"]
    assert counts(ann.post(f"/races/{practice}/ready")["players"][0]) == (5, 11, 1)
    ghost = ann.get(f"/races/{ann.post('/races', {'ghost': source})['id']}/ghost")
    assert [each[1:] for each in ghost["counts"]] == [[4, 12, 1], [5, 11, 1], [6, 10, 1]]


def test_a_player_whose_game_has_ended_watches_the_other_and_nobody_else_does(ann, bob, anyone):
    race_id = running_race(ann, bob, seed=None)
    path = f"/races/{race_id}/boards"
    with ann.socket(race_id) as anns, bob.socket(race_id) as bobs, anyone.socket(race_id) as others:
        assert [each.until("race")["may_watch"] for each in (anns, bobs, others)] == [[]] * 3
        bob.play(race_id, ["r1-f"])
        assert "board" not in kinds(anns)
        assert ann.refusal("GET", f"{path}/{bob.id}") == (403, "forbidden")
        ann.play(race_id, ["stop"])
        assert anns.until("race")["may_watch"] == [ann.id]
        board = bob.play(race_id, ["draw"], first=2)["board"]
        assert anns.until("board") == ann.get(f"{path}/{bob.id}")["board"] == board
        assert "board" not in kinds(bobs) + kinds(others)
    for outsider, user in ((bob, ann), (anyone, bob)):
        assert outsider.refusal("GET", f"{path}/{user.id}") == (403, "forbidden")


def test_nobody_watches_in_a_race_of_three(ann, bob, server):
    race_id = running_race(ann, bob, type(ann).guest(server.url))
    ann.play(race_id, ["stop"])
    assert ann.get(f"/races/{race_id}")["may_watch"] == []
    assert ann.refusal("GET", f"/races/{race_id}/boards/{bob.id}") == (403, "forbidden")


def test_latency_goes_from_players_to_those_who_ask_and_not_too_often(ann, bob, anyone):
    race_id = running_race(ann, bob)
    with ann.socket(race_id) as anns, bob.socket(race_id) as old, anyone.socket(race_id) as asking:
        asking.send(type="ping", latency_ms=7)
        asking.settle()
        for ms in (45, 46, 47):
            anns.send(type="ping", latency_ms=ms)
        assert asking.until("latency") == {"type": "latency", "user": ann.id, "ms": 45}
        assert [kinds(each).count("latency") for each in (asking, anns, old)] == [1, 0, 0]


@pytest.mark.parametrize("ms", [-1, 60_001, "45", 4.5, None])
def test_a_latency_that_makes_no_sense_is_refused(ann, ms):
    with ann.socket(running_race(ann)) as socket:
        socket.send(type="ping", latency_ms=ms)
        assert list(socket.until("error")["errors"]) == ["latency_ms"]
