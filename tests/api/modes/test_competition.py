"""The competition routes on the wire. Their rules are tested under tests/games."""

import pytest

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


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"rounds": 0},
        {"rounds": 21},
        {"rounds": 2, "seats": 65},
        {"rounds": 2, "seed": "winter"},
        {"rounds": 2, "name": "x" * 61},
        {"rounds": 2, "name": "a\r\nb"},
    ],
)
def test_a_bad_series_is_refused(ann, body):
    assert ann.refusal("POST", "/series", body) == (400, "invalid")


def test_a_series_is_made_once_and_its_csv_is_a_download(ann, anyone):
    body, key = {"rounds": 2, "name": '"; =x'}, {"Idempotency-Key": "once"}
    made, again = (ann.send("POST", "/series", body, headers=key).json() for _ in range(2))
    assert made == again == anyone.get(f"/series/{made['id']}")
    headers = anyone.send("GET", f"/series/{made['id']}/standings.csv").headers
    assert headers["Content-Type"] == "text/csv; charset=utf-8"
    assert headers["Content-Disposition"] == f'attachment; filename="standings-{made["id"]}.csv"'


@pytest.mark.parametrize("day", ["yesterday", "2026-13-01", "9999-12-31", "0001-01-01", "%00"])
def test_a_bad_day_is_refused(anyone, day):
    assert anyone.refusal("GET", f"/daily?day={day}") == (400, "invalid")


@pytest.mark.parametrize("numbers", ["1.2", "-1"])
@pytest.mark.parametrize("path", ["/races", "/me/tokens"])
def test_a_list_by_time_refuses_a_tables_cursor(ann, path, numbers):
    assert ann.refusal("GET", f"{path}?cursor={numbers}.{ann.id}") == (400, "invalid")


def test_a_token_that_only_reads_cannot_compete(ann):
    reader = ann.via(ann.url)
    reader.token = ann.post("/me/tokens", {"name": "Reader", "scopes": ["read"]})["token"]
    assert reader.get("/daily")["mine"] is None
    for method, path in (("POST", "/queue"), ("DELETE", "/queue"), ("POST", "/daily")):
        assert reader.refusal(method, path) == (403, "forbidden")
