from tests.support.clients import running_race


def test_practice_needs_a_position_from_a_finished_game(ann, bob):
    race_id = running_race(ann, seed=None)
    expected = ann.play(race_id, ["r1-f", "draw", "undo"])

    def practice(**changes):
        return {"practice": {"race": race_id, "user": ann.id, "seq": 3} | changes, "countdown_s": 0}

    assert bob.refusal("POST", "/races", practice()) == (409, "not_finished")
    ann.play(race_id, ["stop"], first=4)
    for body in (
        practice(seq=4),
        practice(seq=9),
        practice(user=bob.id),
        practice() | {"undo": "off"},
        practice() | {"seed": "x"},
        {"practice": []},
    ):
        assert bob.refusal("POST", "/races", body) == (400, "invalid")

    race = bob.post("/races", practice())
    assert (race["seats"], race["rated"], race["practice"]) == (1, False, practice()["practice"])
    with bob.socket(race["id"]) as socket:
        socket.until("race")
        bob.post(f"/races/{race['id']}/ready")
        assert socket.until("game") == expected
