"""The event socket, on a real server."""

import json

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.clients import Client, running_race
from tests.support.needs import eventually


def races_seen(socket):
    socket.settle()
    return {message["race"]["id"] for message in socket.seen if message["type"] == "race"}


def test_a_user_is_first_told_their_open_challenges_and_live_races(ann, bob):
    challenge, live = ann.post("/challenges", {"to": bob.id}), running_race(bob)
    bob.play(running_race(bob), ["stop"])
    with bob.events() as socket:
        assert socket.seen[0]["challenges"] == [challenge]
        assert [race["id"] for race in socket.seen[0]["races"]] == [live]


def test_both_hear_of_a_challenge_its_race_its_result_and_the_rematch(ann, bob):
    with ann.events() as hers, bob.events() as his:
        made = ann.post("/challenges", {"to": bob.id, "countdown_s": 0})
        assert his.until("challenge") == made
        race_id = bob.post(f"/challenges/{made['id']}/accept")["race"]
        hers.until("challenge", status="accepted", race=race_id)
        for player in (ann, bob):
            player.post(f"/races/{race_id}/ready")
        his.until("race", id=race_id, status="running")
        for player in (ann, bob):
            player.play(race_id, ["r1-f", "stop"])
        his.until("race", id=race_id, status="finished")
        rematch = ann.post(f"/races/{race_id}/rematch")["id"]
        his.until("race", id=race_id, rematch=rematch)
        assert '"board"' not in json.dumps(his.seen)


def test_a_player_hears_that_they_were_removed(ann, bob):
    race_id = ann.post("/races")["id"]
    bob.post(f"/races/{race_id}/join")
    with bob.events() as socket:
        ann.post(f"/races/{race_id}/leave", {"user": bob.id})
        socket.until("race", removed=[bob.id])


def test_anyone_hears_of_public_races_and_of_no_others(ann, bob, anyone):
    earlier, _ = running_race(ann, public=True), running_race(ann)
    with anyone.events("public") as public, anyone.events(f"user:{ann.id}") as fan:
        hers, his, hidden = (
            running_race(ann, public=True),
            running_race(bob, public=True),
            running_race(ann),
        )
        for race_id, player in ((earlier, ann), (hers, ann), (his, bob)):
            player.play(race_id, ["stop"])
        public.until("race", id=his, status="finished")
        assert races_seen(public) & {earlier, hers, his, hidden} == {earlier, hers, his}
        assert races_seen(fan) == {earlier, hers}
        fan.send(type="unwatch", topic=f"user:{ann.id}")
        fan.settle()
        ann.play(running_race(ann, public=True), ["stop"])
        assert races_seen(fan) == {earlier, hers}


def test_a_series_tells_of_requests_refusals_and_rounds(ann, bob, anyone):
    made = ann.post("/series", {"rounds": 2, "seats": 1, "countdown_s": 0})
    with anyone.events(f"series:{made['id']}") as fan, bob.events() as late:
        assert fan.until("series") == made
        bob.post(f"/series/{made['id']}/join")
        for socket in (fan, late):
            socket.until("series", asking=[bob.user])
        ann.post(f"/series/{made['id']}/leave", {"user": bob.id})
        late.until("series", asking=[])
        ann.post(f"/races/{made['races'][0]}/start")
        ann.play(made["races"][0], ["stop"])
        eventually(lambda: len(fan.until("series")["races"]) == 2)


def test_an_analysis_says_when_it_is_ready(ann, anyone):
    ann.play(race_id := running_race(ann), ["r1-f", "stop"])
    with anyone.events(f"analysis:{race_id}") as socket:
        assert socket.until("analysis") == socket.seen[-1] | {"status": "pending", "reviews": 0}
        anyone.get(f"/races/{race_id}/analysis")
        socket.until("analysis", timeout=120, status="ready")
    assert anyone.get(f"/races/{race_id}/analysis")["players"]


def test_two_sockets_in_the_queue_are_paired_once(ann, bob):
    with ann.events() as hers, bob.events() as his:
        hers.send(type="queue")
        assert hers.until("queue")["race"] is None
        his.send(type="queue")
        race_id = hers.until("queue")["race"]
        eventually(lambda: his.until("queue")["race"] == race_id)
    assert ann.get(f"/races/{race_id}")["status"] == "waiting"
    bob.post(f"/races/{race_id}/leave")
    with bob.events() as his:
        his.send(type="queue")
        assert his.until("queue")["sits_out_s"] > 0


@pytest.mark.parametrize("how", ["unqueue", "close"])
def test_a_socket_that_goes_leaves_the_queue(ann, bob, how):
    with ann.events() as socket:
        socket.send(type="queue")
        socket.until("queue")
        if how == "unqueue":
            socket.send(type="unqueue")
        else:
            socket.connection.close()
        with bob.events() as his:
            his.settle()
            assert bob.post("/queue")["race"] is None
    bob.call("DELETE", "/queue")


def test_readiness_lasts_until_every_socket_has_gone(ann, anyone):
    race_id = ann.post("/races")["id"]
    with anyone.socket(race_id) as watcher:
        with ann.events(), ann.socket(race_id) as socket:
            socket.until("race")
            ann.post(f"/races/{race_id}/ready")
            socket.connection.close()
            watcher.until("race", version=2)
            with pytest.raises(TimeoutError):
                watcher.next(timeout=8)
        assert not watcher.until("race")["players"][0]["ready"]


def test_bad_messages_are_named_and_leave_the_socket_open(ann, anyone):
    reader = Client(ann.url, ann.post("/me/tokens", {"name": "x", "scopes": ["read"]})["token"])
    with anyone.events() as stranger, reader.events() as limited:
        for socket, message, code in [
            (stranger, {"type": "watch", "topic": f"inbox:{ann.id}"}, "invalid"),
            (stranger, {"type": "watch", "topic": "challenge:x"}, "invalid"),
            (stranger, {"type": "watch", "topic": 5}, "invalid"),
            (stranger, {"type": "watch", "topic": "series:\0"}, "invalid"),
            (stranger, {"type": "watch", "topic": "series:none"}, "not_found"),
            (stranger, {"type": "watch", "topic": "x" * 5000}, "too_large"),
            (stranger, {"type": "move"}, "invalid"),
            (stranger, {"type": "queue"}, "unauthenticated"),
            (limited, {"type": "queue"}, "forbidden"),
        ]:
            socket.send(**message)
            assert socket.until("error")["code"] == code


def test_a_socket_signs_in_later_keeps_its_topics_and_is_closed_on_revocation(ann, bob, anyone):
    token = ann.post("/me/tokens", {"name": "x", "scopes": ["read"]})
    with anyone.events(f"user:{bob.id}") as socket:
        socket.send(type="auth", token=token["token"])
        assert [socket.next()["type"] for _ in range(2)] == ["user", "inbox"]
        bob.play(race_id := running_race(bob, public=True), ["stop"])
        socket.until("race", id=race_id, status="finished")
        ann.call("DELETE", f"/me/tokens/{token['id']}")
        assert socket.until("error")["code"] == "unauthenticated"
        with pytest.raises(ConnectionClosed) as closed:
            socket.next()
    assert closed.value.rcvd.code == 4401
