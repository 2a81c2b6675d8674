from tests.support.clients import running_race


def test_a_ghost_race_takes_the_ghosts_rules_unless_told(ann, bob):
    source = running_race(ann, undo="off", time_limit_s=50)
    ghost = {"race": source, "user": ann.id}
    assert bob.refusal("POST", "/races", {"ghost": ghost}) == (409, "not_finished")
    ann.play(source, ["r1-f", "stop"])
    race = bob.post("/races", {"ghost": ghost, "time_limit_s": 70, "public": True})
    assert not race["public"]
    assert (race["seats"], race["undo"], race["time_limit_s"]) == (1, "off", 70)
    assert bob.get(f"/races/{race['id']}/ghost")["user"] == ann.user
    assert bob.refusal("GET", f"/races/{source}/ghost") == (404, "not_found")
    for other in ({"seed": "x"}, {"practice": ghost | {"seq": 0}}):
        assert bob.refusal("POST", "/races", {"ghost": ghost, **other}) == (400, "invalid")
