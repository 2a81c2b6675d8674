import json
import re

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support import web
from tests.support.clients import cookie_header, running_race
from tests.support.lines import WIN


def kinds(socket):
    return [message["type"] for message in socket.seen if message["type"] != "pong"]


def test_a_whole_race_as_each_socket_sees_it(ann, bob):
    race_id = ann.post("/races", {"seed": "winter", "countdown_s": 1, "grace_s": 1})["id"]
    with ann.socket(race_id) as anns, bob.socket(race_id) as bobs:
        assert bobs.next()["race"]["status"] == "waiting"
        bob.post(f"/races/{race_id}/join")  # his socket was opened before he joined
        for player in (ann, bob):
            player.post(f"/races/{race_id}/ready")
        bobs.until("race", status="countdown")
        assert bobs.until("game") == anns.until("game")

        assert anns.play(WIN)["status"] == "won"
        assert bobs.until("progress", seq=len(WIN))["score"] == 52
        assert bobs.until("game")["status"] == "timed_out"
        assert [p["place"] for p in anns.until("race", status="finished")["players"]] == [1, 2]

    acknowledged = [message["game"]["seq"] for message in anns.seen if "game" in message]
    assert acknowledged == list(range(len(WIN) + 1))
    assert "progress" not in kinds(anns)
    versions = [message["race"]["version"] for message in bobs.seen if "race" in message]
    assert versions == sorted(set(versions))


def test_a_players_other_sockets_get_each_game_by_either_route(ann, bob):
    race_id = running_race(ann, bob)
    with ann.socket(race_id) as first, ann.socket(race_id) as second:
        second.until("game", seq=0)
        by_socket = first.play(WIN[:1])
        assert second.until("game") == by_socket
        by_rest = ann.play(race_id, WIN[1:2], first=2)
        assert first.until("game") == second.until("game") == by_rest
        ann.play(race_id, WIN[:1])  # a repeat
        assert first.until("game") == by_rest


def test_an_auth_message_makes_a_spectator_a_player(ann, anyone):
    with anyone.socket(running_race(ann)) as socket:
        socket.move(1, "r1-f")
        assert socket.until("error", seq=1)["code"] == "unauthenticated"
        socket.send(type="auth", token=ann.token)
        socket.play(["r1-f"])
        assert kinds(socket) == ["race", "error", "user", "race", "game", "game"]


def test_a_stranger_cannot_move(ann, bob):
    with bob.socket(running_race(ann)) as socket:
        socket.move(1, "r1-f")
        assert socket.until("error")["code"] == "not_a_player"


def test_a_cookie_counts_only_with_our_origin(server, anyone):
    with web.Client(base_url=server.url) as browser:

        def post(path, **options):
            csrf = {"X-CSRFToken": browser.cookies["csrftoken"]}
            return browser.post(path, headers=csrf, **options).json()

        browser.get("/")
        post("/guest")
        race_id = post("/api/v1/races", json={"seats": 1, "countdown_s": 0})["id"]
        post(f"/api/v1/races/{race_id}/ready")
        cookie = cookie_header(browser)
    for origin in [server.url, None, "http://127.0.0.1:1", "null"]:
        with anyone.socket(race_id, cookie, origin=origin) as socket:
            socket.settle()
            assert ("game" in kinds(socket)) == (origin == server.url)


def test_a_returning_player_needs_only_the_greeting(ann, bob):
    race_id = running_race(ann, bob)
    with ann.socket(race_id) as socket:
        left_at = socket.play(WIN[:9])
    bob.play(race_id, WIN[:4])
    with ann.socket(race_id) as socket:
        assert [player["seq"] for player in socket.next()["race"]["players"]] == [9, 4]
        assert socket.next()["game"] == left_at


def test_a_stale_tabs_moves_conflict(ann):
    race_id = running_race(ann)
    true_game = ann.play(race_id, ["r1-f", "draw"])
    with ann.socket(race_id) as stale:
        assert stale.until("game") == true_game
        stale.move(1, "r2-f")
        error = stale.until("error")
    assert (error["code"], error["seq"], error["game_seq"]) == ("seq_conflict", 1, 2)
    assert ann.get(f"/races/{race_id}/game") == true_game


def test_a_signed_out_window_learns_nothing_about_any_card(server, ann, bob, anyone):
    race_id = running_race(ann, bob, seed=None)
    with anyone.socket(race_id) as window:
        window.until("race")
        ann.play(race_id, ["r1-f", "draw", "stop"])
        window.until("progress", seq=3)
        window.settle()
    race = anyone.get(f"/races/{race_id}")
    learned = json.dumps([window.seen, race, anyone.get(f"/deals/{race['deal']['id']}")])
    assert not re.search(r'"[A2-9TJQK][CDHS]"|"base"|"board"|"legal"', learned)
    page = web.get(f"{server.url}/races/{race_id}/replay", follow_redirects=True).text
    bob.play(race_id, ["stop"])
    assert anyone.get(f"/races/{race_id}")["deal"]["seed"] not in learned + page


@pytest.mark.parametrize(
    ("race", "headers", "first_message", "code", "status"),
    [
        ("a" * 24, {}, None, "not_found", 4404),
        ("no/such/path", {}, None, "not_found", 4404),
        (None, {"Authorization": "Bearer nope"}, None, "unauthenticated", 4401),
        (None, {}, {"type": "auth", "token": "nope"}, "unauthenticated", 4401),
    ],
)
def test_a_refused_socket_is_told_why(ann, anyone, race, headers, first_message, code, status):
    with anyone.socket(race or running_race(ann), headers) as socket:
        if first_message:
            socket.send(**first_message)
        assert socket.until("error")["code"] == code
        with pytest.raises(ConnectionClosed) as closed:
            socket.next()
    assert closed.value.rcvd.code == status
