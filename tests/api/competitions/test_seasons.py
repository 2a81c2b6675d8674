import csv
import io

import pytest
from icalendar import Calendar

from tests.support import web
from tests.support.clients import Client
from tests.support.competitions import Club, beat, finish_in_order, local_time, table, verify
from tests.support.needs import eventually


@pytest.fixture
def club(server):
    return Club(server.url, "Ann", "Bob", "Cat")


def read(club, season):
    return club.organiser.get(f"/seasons/{season['id']}")


def change(club, season, number, **body):
    return club.organiser.send("PATCH", f"/seasons/{season['id']}/nights/{number}", body).json()


@pytest.mark.parametrize(
    ("options", "field", "cause"),
    [
        ({"first_at": "2020-01-07T19:00"}, "first_at", "has passed"),
        ({"first_at": "2999-01-07T19:00"}, "first_at", "too far off"),
        ({"first_at": "9999-12-31T23:59"}, "first_at", "like 2027-03-09T19:00"),
        ({"first_at": "2027-03-09"}, "first_at", "like 2027-03-09T19:00"),
        ({"first_at": "Tuesday"}, "first_at", "like 2027-03-09T19:00"),
        ({"nights": 53}, "nights", "52"),
        ({"best_of": 4}, "best_of", "than the season has"),
        ({"final_best_of": 2}, "final_best_of", "1, 3, 5"),
        ({"seed": "winter"}, "seed", "sealed"),
    ],
)
def test_a_bad_plan_names_its_cause(server, options, field, cause):
    club = Club(server.url)
    body = {"first_at": local_time(days=1), "nights": 3, "rounds": 1} | options
    assert (
        cause
        in club.organiser.send("POST", f"{club.path}/seasons", body).json()["errors"][field][0]
    )


def test_only_organisers_plan_and_change(club):
    season, ann = club.plan(), club.members[0]
    body = {"first_at": local_time(days=1), "nights": 3, "rounds": 1}
    assert ann.refusal("POST", f"{club.path}/seasons", body)[0] == 403
    for method, path in [
        ("PATCH", ""),
        ("PATCH", "/nights/1"),
        ("POST", "/nights/1/open"),
        ("POST", "/stop"),
    ]:
        assert ann.refusal(method, f"/seasons/{season['id']}{path}")[0] == 403
    assert change(club, season, 4, cancelled=True)["status"] == 404


def test_a_night_opens_and_runs_with_nobody_at_the_controls(club):
    ann, bob, cat = club.members
    season = club.plan(first_at=local_time(seconds=5), nights=1, rounds=2, break_s=600)
    series_id = eventually(lambda: read(club, season)["nights"][0]["series"])
    for player in (ann, bob):
        [first] = player.post(f"/series/{series_id}/join")["races"]
        player.post(f"/races/{first}/ready")
    eventually(lambda: ann.get(f"/races/{first}")["status"] == "running")
    assert cat.post(f"/series/{series_id}/join")["asking"] == []
    finish_in_order(first, [ann, bob])
    second = ann.get(f"/series/{series_id}")["races"][1]
    for player in club.members:
        player.post(f"/races/{second}/ready")
    eventually(lambda: ann.get(f"/races/{second}")["status"] == "running")
    assert ann.get(f"/races/{second}")["grace_s"] >= ann.get(f"/races/{second}")["time_limit_s"]
    finish_in_order(second, [cat, ann, bob])
    over = read(club, season)
    assert (over["status"], over["nights"][0]["status"]) == ("finished", "finished")
    assert table(over) == [(1, "Ann", 2), (2, "Cat", 2), (3, "Bob", 0)]


def test_any_organiser_can_take_the_controls(club):
    ann, bob, _ = club.members
    series_id = club.open_night(club.plan(), 1)
    [race_id] = bob.post(f"/series/{series_id}/join")["races"]
    assert ann.refusal("POST", f"/series/{series_id}/host")[0] == 403
    club.organiser.call("PATCH", f"{club.path}/members/{ann.id}", {"role": "organiser"})
    assert ann.post(f"/series/{series_id}/host")["host"] == ann.id
    assert [each["user"]["id"] for each in ann.post(f"/races/{race_id}/start")["players"]] == [
        bob.id
    ]
    assert club.organiser.refusal("PATCH", f"/series/{series_id}", {"name": "Mine"})[0] == 403


def test_the_table_counts_the_best_nights_and_follows_what_happens_later(club):
    ann, bob, cat = club.members
    season = club.plan(best_of=2)
    club.play_night(season, 1, [ann, bob, cat])
    club.play_night(season, 2, [bob, cat, ann])
    last = club.play_night(season, 3, [cat, ann])
    view = read(club, season)
    assert table(view) == [(1, "Bob", 3), (2, "Ann", 2), (2, "Cat", 2)]
    assert {row["user"]["name"]: row["previous_place"] for row in view["standings"]} == {
        "Bob": 1,
        "Ann": 2,
        "Cat": 3,
    }
    cats = next(row for row in view["standings"] if row["user"]["id"] == cat.id)
    assert [(each["points"], each["counts"]) for each in cats["nights"]] == [
        (0, False),
        (1, True),
        (1, True),
    ]

    series_id = view["nights"][2]["series"]
    with ann.events(f"season:{season['id']}") as events:
        events.until("season")
        voided = club.organiser.post(f"/series/{series_id}/void", {"race": last})
        assert table(events.until("season"))[2] == (3, "Cat", 1)
    assert (voided["status"], voided["races"]) == ("finished", [last])
    assert table(change(club, season, 2, cancelled=True))[0] == (1, "Ann", 2)
    assert table(change(club, season, 2, cancelled=False))[0] == (1, "Bob", 3)
    cat.post(f"{club.path}/leave")
    bob.post("/me/delete")
    assert table(read(club, season)) == [(1, "Ann", 2), (2, "Cat", 1)]


def test_a_night_is_moved_or_cancelled_and_the_feed_follows(club, server):
    ann = club.members[0]
    season = club.plan(name="Spring; 1", final_size=2)
    feed = ann.get(f"/seasons/{season['id']}")["calendar_url"]
    before = Calendar.from_ical(web.get(feed).content).events
    series_id = club.open_night(season, 1)
    moved = change(club, season, 1, at=local_time(days=2))["nights"][0]
    assert ann.get(f"/series/{series_id}")["scheduled_at"] == moved["scheduled_at"]
    assert "Move the final first" in change(club, season, 3, at=local_time(days=99))["detail"]
    assert change(club, season, 2, cancelled=True)["nights"][1]["status"] == "cancelled"
    assert club.organiser.refusal("POST", f"/seasons/{season['id']}/nights/2/open") == (
        409,
        "cancelled",
    )
    told = " ".join(each["message"] for each in ann.get("/me/notices")["results"])
    assert "has a new time" in told
    assert "is cancelled" in told

    after = Calendar.from_ical(web.get(feed).content).events
    assert [each["uid"] for each in after] == [each["uid"] for each in before]
    assert [each["sequence"] for each in after] == [1, 1, 0, 0]
    assert [each["status"] for each in after] == [
        "CONFIRMED",
        "CANCELLED",
        "CONFIRMED",
        "CONFIRMED",
    ]
    ann.post(f"{club.path}/leave")
    assert web.get(feed).status_code == 404


def test_a_night_that_has_begun_stays_where_it_is(club):
    season = club.plan()
    club.play_night(season, 1, club.members)
    assert change(club, season, 1, at=local_time(days=2))["code"] == "already_started"
    stopped = club.organiser.post(f"/seasons/{season['id']}/stop")
    assert [night["status"] for night in stopped["nights"]] == [
        "finished",
        "cancelled",
        "cancelled",
    ]
    assert len(stopped["standings"]) == 3


def test_the_csv_has_a_column_for_each_night_and_keeps_names_as_text(server):
    club = Club(server.url, "=1+1", "Bob")
    season = club.plan()
    club.play_night(season, 2, club.members)
    text = club.organiser.send("GET", f"/seasons/{season['id']}/standings.csv").content.decode(
        "utf-8-sig"
    )
    assert list(csv.reader(io.StringIO(text))) == [
        ["Name", "Place", "Points", "Cards", "Night 1", "Night 2", "Night 3", "Kind"],
        ["'=1+1", "1", "1", "1", "", "1", "", "guest"],
        ["Bob", "2", "0", "1", "", "0", "", "guest"],
    ]


def test_the_final_is_seeded_from_the_table_and_the_bundle_proves_both(club, tmp_path):
    ann, bob, cat = club.members
    season = club.plan(nights=1, final_size=2)
    final = f"/tournaments/{season['final']}"
    assert ann.refusal("POST", f"{final}/join")[0] == 403
    club.play_night(season, 1, [bob, cat, ann])
    read(club, season)
    assert [each["name"] for each in ann.get(final)["entrants"]] == ["Bob", "Cat"]
    cat.post(f"{final}/leave")
    assert [each["name"] for each in club.organiser.post(f"{final}/start")["entrants"]] == [
        "Bob",
        "Ann",
    ]
    beat(ann, bob, season["final"])
    done = verify(ann, ann.get(f"/seasons/{season['id']}/bundle"), tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.startswith("Verified")
    assert "  1. Bob: 2 points" in done.stdout
    assert "Round 1: Ann beat Bob" in done.stdout


def test_a_knockout_takes_the_top_of_a_table(club):
    ann, bob, cat = club.members
    season = club.plan()
    body = {"format": "knockout", "season": season["id"], "top": 2}
    assert "two members" in club.organiser.send("POST", "/tournaments", body).json()["detail"]
    club.play_night(season, 1, [cat, ann, bob])
    made = club.organiser.post("/tournaments", body)
    assert (made["club"], [each["name"] for each in made["entrants"]]) == (club.id, ["Cat", "Ann"])
    assert Client.guest(ann.url).refusal("POST", "/tournaments", body)[0] == 404
