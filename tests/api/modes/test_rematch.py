from tests.support.clients import running_race
from tests.support.lines import WIN


def test_an_offer_of_a_rematch_reaches_the_others_live(ann, bob):
    race_id = running_race(ann, bob)
    with bob.socket(race_id) as socket:
        ann.play(race_id, ["r1-f", "stop"])
        bob.play(race_id, ["stop"])
        socket.until("race", status="finished")
        offer = ann.post(f"/races/{race_id}/rematch")
        assert socket.until("race", rematch=offer["id"])["wins"] == {ann.id: 1, bob.id: 0}
    assert len(bob.post(f"/races/{race_id}/rematch")["players"]) == 2


def test_a_rematch_is_offered_as_soon_as_the_result_cannot_change(ann, bob):
    race_id = running_race(ann, bob)
    path = f"/races/{race_id}/rematch"
    bob.play(race_id, WIN[:1])
    assert ann.refusal("POST", path) == (409, "not_finished")
    ann.play(race_id, [*WIN[:9], "stop"])
    assert ann.refusal("POST", path) == (409, "not_finished")
    bob.play(race_id, WIN[1:9], first=2)  # level, but later
    assert ann.refusal("POST", path) == (409, "not_finished")
    bob.play(race_id, WIN[9:10], first=10)
    offer = ann.post(path)
    assert (offer["held_for"], offer["wins"]) == ([bob.id], {ann.id: 0, bob.id: 1})
    assert bob.get(f"/races/{race_id}")["status"] == "running"
    bob.play(race_id, ["stop"], first=11)
    assert bob.post(path)["id"] == offer["id"]
    assert bob.get(f"/races/{race_id}")["wins"] == offer["wins"]


def test_a_winner_need_not_wait_to_offer_a_rematch(ann, bob):
    race_id = running_race(ann, bob)
    with ann.socket(race_id) as socket:
        socket.play(WIN)
    assert ann.post(f"/races/{race_id}/rematch")["wins"] == {ann.id: 1, bob.id: 0}


def test_a_player_can_decline_a_rematch_and_still_change_their_mind(ann, bob):
    race_id = running_race(ann, bob)
    for player in (ann, bob):
        player.play(race_id, ["stop"])
    offer = ann.post(f"/races/{race_id}/rematch")
    assert offer["held_for"] == [bob.id]
    declined = bob.post(f"/races/{offer['id']}/leave")
    assert (declined["status"], declined["held_for"]) == ("waiting", [])
    assert len(bob.post(f"/races/{race_id}/rematch")["players"]) == 2
