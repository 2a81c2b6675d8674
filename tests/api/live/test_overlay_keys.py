import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.clients import running_race


@pytest.fixture
def key(ann):
    return ann.post("/me/tokens", {"name": "Overlay", "scopes": ["overlay"]})


def test_a_key_follows_its_players_races_by_link_and_nothing_else(ann, bob, anyone, key):
    earlier, hosted = running_race(ann), ann.post("/races", {"play": False})["id"]
    with anyone.events(f"overlay:{key['token']}") as events:
        assert events.until("race")["id"] == earlier
        bob.post("/challenges", {"to": ann.id})
        bob.post(f"/races/{hosted}/join")
        running_race(bob)
        later = running_race(bob, ann)
        events.until("race", id=later, status="running")
        events.send(type="unwatch", topic=f"overlay:{key['token']}")
        events.settle()
        running_race(ann)
        events.settle()
    assert {each["type"] for each in events.seen} == {"watching", "race", "pong"}
    assert {each["race"]["id"] for each in events.seen if "race" in each} == {earlier, later}


def test_a_key_signs_nobody_in_and_a_token_is_no_key(ann, anyone, key):
    assert (
        anyone.refusal("GET", "/me", headers={"Authorization": f"Bearer {key['token']}"})[0] == 401
    )
    assert ann.refusal("POST", "/me/tokens", {"name": "x", "scopes": ["overlay", "read"]})[0] == 400
    with anyone.events() as events:
        events.send(type="watch", topic=f"overlay:{ann.token}")
        assert events.until("error")["code"] == "forbidden"
        events.send(type="watch", topic=f"seats:{ann.id}")
        assert events.until("error")["code"] == "invalid"


def test_revoking_a_key_closes_its_socket(ann, anyone, key):
    with anyone.events(f"overlay:{key['token']}") as events:
        ann.call("DELETE", f"/me/tokens/{key['id']}")
        assert "overlay key has been revoked" in events.until("error")["detail"]
        with pytest.raises(ConnectionClosed):
            events.next()
