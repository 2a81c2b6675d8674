from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.clients import Client, in_a_while, play_contest


@pytest.mark.parametrize("body", [{"seed": "winter"}, {"open_boards": True}, {"deal": "any"}])
def test_a_contest_whose_cards_could_be_known_is_refused(ann, body):
    problem = ann.send("POST", "/contests", {"closes_at": in_a_while(), **body}).json()
    assert list(problem["errors"]) == list(body)


def test_a_rush_for_the_seats_fills_them_once(server, ann):
    path = f"/contests/{ann.post('/contests', {'closes_at': in_a_while(), 'seats': 3})['id']}"
    players = [Client.guest(server.url) for _ in range(5)] * 2
    with ThreadPoolExecutor(10) as pool:
        answers = pool.map(lambda player: player.send("POST", f"{path}/enter").status_code, players)
    assert sorted(answers) == [200] * 3 + [201] * 3 + [409] * 4


def test_everyone_is_told_the_result_when_it_closes(ann, bob, anyone):
    made = ann.post("/contests", {"closes_at": in_a_while(5), "countdown_s": 0})
    with (
        ann.events() as host,
        bob.events() as entrant,
        anyone.events(f"contest:{made['id']}") as fan,
    ):
        play_contest(bob, made["id"], ["r1-f", "stop"])
        for socket in (host, entrant, fan):
            assert socket.until("contest", status="finished")["entries"][0]["place"] == 1
    with bob.events() as later:
        assert [each["status"] for each in later.inbox["contests"]] == ["finished"]
    assert anyone.post("/replays/verify", anyone.get(f"/contests/{made['id']}/replay"))["verified"]
