"""Times as people write them, and the calendar files of what is scheduled."""

from datetime import UTC, datetime, timedelta, timezone

import pytest
from icalendar import Calendar

from tests.support.clients import in_a_while
from tests.support.needs import eventually

TUESDAY = (datetime.now(UTC) + timedelta(days=5)).replace(
    hour=18, minute=30, second=0, microsecond=0
)
IN_INDIA = TUESDAY.astimezone(timezone(timedelta(hours=5, minutes=30)))
TIMED = [
    ("/races", "scheduled_at", {}),
    ("/series", "scheduled_at", {"rounds": 2}),
    ("/contests", "closes_at", {}),
]


@pytest.mark.parametrize(
    "written",
    [
        IN_INDIA.isoformat(),
        f"{IN_INDIA:%Y-%m-%d %H:%M%z}",
        f" {TUESDAY:%Y-%m-%dt%H:%M:%S}z\n",
        f"{TUESDAY:%Y-%m-%dT%H:%M:%S}.000000400Z",
    ],
    ids=["offset", "space", "padded", "nanoseconds"],
)
def test_a_time_means_the_same_however_it_is_written(ann, written):
    made = ann.post("/races", {"scheduled_at": written})
    assert made["scheduled_at"] == made["expires_at"] == f"{TUESDAY:%Y-%m-%dT%H:%M}:00.000Z"


@pytest.mark.parametrize(("path", "field", "rest"), TIMED)
def test_a_bad_time_gets_an_error_that_names_the_cause(ann, path, field, rest):
    for written, cause in [
        (f"{TUESDAY:%Y-%m-%dT%H:%M}", "no zone"),
        (f"{TUESDAY:%Y-%m-%d}", "no zone"),
        (in_a_while(-5), "has passed"),
        (in_a_while(91 * 86400), "too far off"),
        ("9999-12-31T23:59:59-23:00", "Must be a date and time"),
        ("next Tuesday", "Must be a date and time"),
        (1_900_000_000, "Must be a date and time"),
    ]:
        problem = ann.send("POST", path, {field: written, **rest}).json()
        assert cause in problem["errors"][field][0]


def test_a_scheduled_race_starts_by_itself(ann, bob):
    with ann.events() as events:
        race_id = ann.post("/races", {"scheduled_at": in_a_while(4), "countdown_s": 0})["id"]
        bob.post(f"/races/{race_id}/join")
        ann.post(f"/races/{race_id}/ready")
        with bob.events() as left_out:
            assert len(events.until("race", status="running")["players"]) == 1
            left_out.until("race", status="running")


def test_a_repeated_request_is_answered_even_once_its_time_has_passed(ann):
    body, key = {"scheduled_at": in_a_while(2)}, {"Idempotency-Key": "once"}
    race_id = ann.send("POST", "/races", body, headers=key).json()["id"]
    eventually(lambda: ann.get(f"/races/{race_id}")["status"] == "cancelled")
    assert ann.send("POST", "/races", body, headers=key).json()["id"] == race_id


def event_of(client, path):
    response = client.send("GET", f"{path}/event.ics")
    assert response.headers["Content-Type"] == "text/calendar; charset=utf-8"
    [event] = Calendar.from_ical(response.content).walk("VEVENT")
    return event


def test_a_calendar_file_has_the_time_and_the_link(ann, anyone):
    race = ann.post("/races", {"scheduled_at": IN_INDIA.isoformat(), "countdown_s": 0})
    event = event_of(anyone, f"/races/{race['id']}")
    assert (event.start, event.end - event.start) == (TUESDAY, timedelta(minutes=15))
    assert (event["url"], event["status"]) == (race["url"], "CONFIRMED")
    ann.post(f"/races/{race['id']}/leave")
    again = event_of(anyone, f"/races/{race['id']}")
    assert (again["uid"], again["status"]) == (event["uid"], "CANCELLED")
    unscheduled = ann.post("/races")["id"]
    assert anyone.refusal("GET", f"/races/{unscheduled}/event.ics") == (404, "not_found")


def test_a_series_name_stays_text_in_its_calendar_file(ann):
    name = "Zoë's; club, END:VEVENT 名" + "é" * 30
    made = ann.post("/series", {"rounds": 3, "name": name, "scheduled_at": TUESDAY.isoformat()})
    event = event_of(ann, f"/series/{made['id']}")
    assert (event["summary"], event.start, event["url"]) == (name, TUESDAY, made["url"])
