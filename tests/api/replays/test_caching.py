from tests.support.clients import running_race


def test_a_replay_is_cacheable(ann, anyone):
    race_id = running_race(ann)
    ann.play(race_id, ["stop"])
    first = anyone.send("GET", f"/races/{race_id}/replay")
    assert "max-age" in first.headers["Cache-Control"]
    again = anyone.send(
        "GET", f"/races/{race_id}/replay", headers={"If-None-Match": first.headers["ETag"]}
    )
    assert (again.status_code, again.content, again.headers["ETag"]) == (
        304,
        b"",
        first.headers["ETag"],
    )


def test_a_replay_is_checked_each_time_so_a_deleted_name_goes_at_once(ann, anyone):
    ann.play(race_id := running_race(ann), ["stop"])
    first = anyone.send("GET", f"/races/{race_id}/replay")
    assert "max-age=0, must-revalidate" in first.headers["Cache-Control"]
    ann.post("/me/delete")
    again = anyone.send(
        "GET", f"/races/{race_id}/replay", headers={"If-None-Match": first.headers["ETag"]}
    )
    assert again.json()["players"][0]["user"]["name"] == "Deleted player"
