import json
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta, timezone

import pytest

from games import clock
from games.replays import streams
from tests.support.clients import Client, in_a_while, play_contest, running_race
from tests.support.server import run_duchess


def streamed(client, query):
    response = client.send("GET", f"/replays?{query}")
    assert response.headers["Content-Type"] == "application/x-ndjson"
    return [json.loads(line) for line in response.content.split(b"\n")[:-1]]


def races_in(client, query):
    return [replay["race"] for replay in streamed(client, query)]


def finished(client, **options):
    client.play(race_id := running_race(client, **options), ["r1-f", "stop"])
    return race_id


@pytest.fixture
def quiet_server(own_server):
    """With none of other tests' public races, which may finish at any moment."""
    return own_server().start()


def test_public_races_come_in_the_order_that_they_finished(quiet_server):
    url = quiet_server.url
    ann, anyone = Client.guest(url), Client(url)
    earlier = finished(ann, public=True)
    since = datetime.now(timezone(timedelta(hours=2))) + timedelta(milliseconds=1)
    first_begun, _still_running = running_race(ann, public=True), running_race(ann, public=True)
    second_begun, _by_link = finished(ann, public=True), finished(ann)
    ann.play(first_begun, ["stop"])

    query = f"since={since.isoformat()}"  # with its "+" not escaped, as people type it
    both = [anyone.get(f"/races/{each}/replay") for each in (second_begun, first_begun)]
    assert streamed(anyone, query) == streamed(anyone, f"after={earlier}") == both
    assert races_in(anyone, f"{query}&after={second_begun}") == [first_begun]
    assert races_in(anyone, f"{query}&after={first_begun}") == []
    done = run_duchess("verify", f"{url}/api/v1/replays?{query}", "--keys", url)
    assert done.stdout.startswith("Verified: all 2 replays")


def test_a_public_contests_games_come_once_its_deal_is_open(ann, bob, anyone):
    first = finished(ann, public=True)
    terms = {"closes_at": in_a_while(), "countdown_s": 0, "seats": 2, "public": True}
    contest_id = ann.post("/contests", terms)["id"]
    hers, meanwhile = play_contest(ann, contest_id, ["stop"]), finished(ann, public=True)
    assert {hers, meanwhile} & set(races_in(anyone, f"after={first}")) == {meanwhile}
    his = play_contest(bob, contest_id, ["stop"])
    assert anyone.get(f"/contests/{contest_id}")["status"] == "finished"
    assert {hers, his} <= set(races_in(anyone, f"after={meanwhile}"))


def test_resuming_while_races_finish_misses_none_and_repeats_none(server, anyone):
    players = [Client.guest(server.url) for _ in range(6)]
    got = [finished(players[0], public=True)]
    with ThreadPoolExecutor(6) as pool:
        races = [pool.submit(finished, player, public=True) for player in players * 4]
        while not all(race.done() for race in races):
            got += races_in(anyone, f"after={got[-1]}")
    got += races_in(anyone, f"after={got[-1]}")
    assert len(got) == len(set(got))
    assert {race.result() for race in races} <= set(got)


def test_a_clock_set_back_leaves_no_gap_across_pages(patchable_server, monkeypatch):
    ann, now_ms = Client.guest(patchable_server), clock.now_ms
    first = finished(ann, public=True)
    monkeypatch.setattr(clock, "now_ms", lambda: now_ms() - 60_000)
    monkeypatch.setattr(streams, "_PAGE_SIZE", 2)
    later = [finished(ann, public=True) for _ in range(3)]
    assert races_in(ann, f"after={first}") == later
    assert races_in(ann, "") == [first, *later]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("since=yesterday", "Must be a date and time"),
        ("since=2026-01-01T00:00", "has no zone"),
        ("after=%00", "from this stream"),
        ("after={by_link}", "from this stream"),
    ],
)
def test_a_bad_start_is_refused_with_its_cause(ann, query, words):
    response = ann.send("GET", f"/replays?{query.format(by_link=finished(ann))}")
    assert response.status_code == 400
    assert words in response.json()["errors"][query.split("=")[0]][0]


def test_a_time_to_come_gives_nothing(anyone):
    assert streamed(anyone, f"since={datetime.now(UTC).year + 1}-01-01T00:00Z") == []
