"""The routes for playing alone, on a real server."""

from datetime import UTC, datetime, timedelta

from games.training.puzzles.shipped import shipped_puzzles
from tests.support.clients import Client
from tests.support.needs import eventually

FIRST_ID, FIRST = next(iter(shipped_puzzles().items()))
PATH = f"/puzzles/{FIRST_ID}"


def test_anyone_can_read_a_puzzle_but_not_its_solution(anyone):
    puzzle = anyone.get("/puzzles/next")
    assert anyone.get(f"/puzzles/{puzzle['id']}")["board"] == puzzle["board"]
    piles = [
        pile for name in ("reserve", "tableau", "foundations") for pile in puzzle["board"][name]
    ]
    assert len({card for pile in (*piles, puzzle["stock"], puzzle["waste"]) for card in pile}) == 52
    assert not {"line", "trap"} & puzzle.keys()
    assert anyone.refusal("GET", "/puzzles/none") == (404, "not_found")
    assert anyone.refusal("POST", f"{PATH}/attempts", {"moves": []}) == (401, "unauthenticated")


def test_a_try_is_judged_and_rated_and_is_no_game(ann):
    assert ann.post(f"{PATH}/attempts", {"moves": []})["line"] is None
    failed = ann.post(f"{PATH}/attempts", {"moves": [FIRST["trap"]]})
    assert (failed["status"], failed["failure"]["lost_at"]) == ("failed", 1)
    solved = ann.post(f"{PATH}/attempts", {"moves": failed["line"]})
    assert (solved["status"], solved["rating"]) == ("solved", failed["rating"])
    progress = ann.get("/me/progress")
    assert (progress["weeks"], progress["puzzle_rating"]) == ([], failed["rating"])
    assert ann.get(f"/users/{ann.id}/profile")["races"] == 0
    export = ann.get("/me/export")
    assert (export["progress"], len(export["puzzles"]["first_tries"])) == (progress, 1)


def test_a_guest_keeps_their_rating_on_registering(ann):
    rating = ann.post(f"{PATH}/attempts", {"moves": FIRST["line"].split()})["rating"]
    made = ann.post("/users", {"name": f"Ann {ann.id[:8]}", "password": "a long enough phrase"})
    assert Client(ann.url, made["token"]).get("/me/progress")["puzzle_rating"] == rating


def test_bad_tries_name_their_cause(ann):
    for body, refusal in [
        ({}, (400, "invalid")),
        ({"moves": "draw"}, (400, "invalid")),
        ({"moves": ["draw"] * 301}, (400, "invalid")),
        ({"moves": ["sideways"]}, (400, "bad_move")),
        ({"moves": ["t1-t1"]}, (422, "illegal_move")),
    ]:
        assert ann.refusal("POST", f"{PATH}/attempts", body) == refusal


def test_the_daily_deal_has_a_par_and_past_days(ann):
    assert len(eventually(lambda: ann.get("/daily")["par"], 90)) == 5
    day = (datetime.now(UTC) - timedelta(days=45)).date().isoformat()
    race = ann.post("/daily", {"day": day})
    assert (race["kind"], race["daily"]) == ("late_daily", day)
    ann.post(f"/races/{race['id']}/ready")
    ann.play(race["id"], ["r1-f", "stop"])
    [entry] = [
        each for each in ann.get(f"/daily/calendar?month={day[:7]}")["results"] if each["mine"]
    ]
    assert (entry["day"], entry["late"], entry["mine"]["race"]) == (day, True, race["id"])
    for bad in ("2020-01-01", "2999-01-01", "yesterday"):
        assert ann.refusal("POST", "/daily", {"day": bad}) == (400, "invalid")


def test_there_is_one_untimed_game_at_a_time(ann):
    first, second = (ann.send("POST", "/untimed", {"winnable": True}) for _ in range(2))
    assert (first.status_code, second.status_code) == (201, 200)
    assert first.json()["id"] == second.json()["id"]
