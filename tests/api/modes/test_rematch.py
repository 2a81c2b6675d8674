from tests.support.clients import running_race


def test_an_offer_of_a_rematch_reaches_the_others_live(ann, bob):
    race_id = running_race(ann, bob)
    with bob.socket(race_id) as socket:
        ann.play(race_id, ["r1-f", "stop"])
        bob.play(race_id, ["stop"])
        socket.until("race", status="finished")
        offer = ann.post(f"/races/{race_id}/rematch")
        assert socket.until("race", rematch=offer["id"])["wins"] == {ann.id: 1, bob.id: 0}
    assert len(bob.post(f"/races/{race_id}/rematch")["players"]) == 2
