import re
from concurrent.futures import ThreadPoolExecutor

from tests.support.clients import Client, running_race
from tests.support.lines import WIN
from tests.support.needs import eventually


def test_open_deals_are_shared_and_sealed_ones_are_secret(ann, anyone):
    seed = 10**30 + 7
    first, again = (ann.send("POST", "/deals", {"seed": value}) for value in (seed, f" {seed} "))
    assert (first.status_code, again.status_code) == (201, 200)
    assert first.json() == again.json() == anyone.get(f"/deals/{first.json()['id']}")
    assert first.json()["seed"] == str(seed)

    sealed = ann.post("/deals", {"variant": "demon"})
    assert (sealed["sealed"], sealed["seed"], sealed["layout"]) == (True, None, None)
    assert ann.post("/races", {"deal": sealed["id"]})["deal"] == sealed
    assert ann.refusal("POST", "/races", {"deal": sealed["id"]}) == (409, "deal_used")


def test_a_new_race(ann, server):
    race = ann.post("/races")
    defaults = {"seats": 2, "countdown_s": 3, "time_limit_s": 900, "grace_s": 60, "idle_s": 120}
    assert race.items() >= defaults.items()
    assert (race["undo"], race["public"], race["sealed"]) == ("full", False, True)
    assert race["url"] == f"{server.url}/races/{race['id']}"
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z", race["server_time"])
    assert race["players"] == [
        {"user": ann.user, "ready": False, "status": "waiting", "seq": 0, "score": 0, "best": 0,
         "best_ms": 0, "cards_out": 0, "reserve_left": 0, "pass": 1, "place": None, "held": None}
    ]  # fmt: skip


def test_a_script_races_to_a_verified_replay(ann, bob, anyone):
    race_id = ann.post("/races", {"seed": "Winter", "countdown_s": 0})["id"]
    at = f"/races/{race_id}"
    assert ann.refusal("GET", f"{at}/game") == (409, "not_started")
    assert bob.refusal("GET", f"{at}/game") == (403, "not_a_player")
    assert anyone.refusal("POST", f"{at}/join") == (401, "unauthenticated")
    bob.post(f"{at}/join")
    ann.post(f"{at}/ready")
    assert bob.post(f"{at}/ready")["status"] == "running"

    assert ann.refusal("POST", f"{at}/moves", {"seq": 1, "move": "draw"}) == (422, "illegal_move")
    assert ann.refusal("POST", f"{at}/moves", {"seq": 1, "move": "x"}) == (400, "bad_move")
    assert ann.play(race_id, WIN)["status"] == "won"
    assert anyone.refusal("GET", f"{at}/replay") == (409, "not_finished")
    bob.play(race_id, ["r2-f", "stop"])
    assert bob.refusal("POST", f"{at}/moves", {"seq": 3, "move": "draw"}) == (409, "game_over")

    replay = anyone.get(f"{at}/replay")
    assert [move for move, _ in replay["players"][0]["moves"]] == WIN
    assert [player["place"] for player in replay["players"]] == [1, 2]
    assert anyone.post("/replays/verify", replay)["verified"]
    assert replay["signature"]["kid"] in [key["kid"] for key in anyone.get("/keys")["keys"]]
    assert len(anyone.get(f"{at}/replay/boards/1")["boards"]) == 3
    assert anyone.refusal("GET", f"{at}/replay/boards/2") == (404, "not_found")


def test_a_winning_move_sent_again_wins_once(ann):
    race_id = running_race(ann)
    with ann.socket(race_id) as socket:
        won = socket.play(WIN)
    finished = ann.get(f"/races/{race_id}")
    assert ann.play(race_id, WIN[-1:], first=len(WIN)) == won
    with ann.socket(race_id) as socket:
        socket.until("game")
        assert socket.play(WIN[-1:], first=len(WIN)) == won
    assert ann.get(f"/races/{race_id}")["version"] == finished["version"]
    assert len(ann.get(f"/races/{race_id}/replay")["players"][0]["moves"]) == len(WIN)


def test_one_of_many_gets_the_last_seat(server, ann):
    race_id = ann.post("/races")["id"]
    rivals = [Client.guest(server.url) for _ in range(8)]
    with ThreadPoolExecutor(8) as pool:
        answers = pool.map(lambda rival: rival.send("POST", f"/races/{race_id}/join"), rivals)
    codes = sorted(answer.json().get("code", "joined") for answer in answers)
    assert codes == ["joined"] + ["race_full"] * 7


def test_two_wins_at_once_are_placed_by_stored_time(ann, bob):
    race_id = running_race(ann, bob)
    with ann.socket(race_id) as first, bob.socket(race_id) as second:
        for socket in (first, second):
            socket.play(WIN[:-1])
        for socket in (first, second):
            socket.move(len(WIN), WIN[-1])
        first.until("race", status="finished")
    players = ann.get(f"/races/{race_id}/replay")["players"]
    times = [player["moves"][-1][1] for player in players]
    assert [player["status"] for player in players] == ["won", "won"]
    assert [player["place"] for player in players] == [1 + (ms > min(times)) for ms in times]


def test_a_race_ends_at_its_deadline_with_nobody_connected(ann, bob):
    race_id = running_race(ann, bob, seed=None, time_limit_s=2)
    deal_id = ann.get(f"/races/{race_id}")["deal"]["id"]
    ann.play(race_id, ["r1-f", "stop"])
    # Reading the deal, unlike reading the race, does nothing to hurry it.
    eventually(lambda: not ann.get(f"/deals/{deal_id}")["sealed"])
    replay = ann.get(f"/races/{race_id}/replay")
    assert replay["ended_ms"] == 2000
    assert [player["status"] for player in replay["players"]] == ["stopped", "timed_out"]


def test_lists_are_paged_and_keep_link_races_private(ann, bob, anyone):
    made = [ann.post("/races", {"public": number % 2 == 0})["id"] for number in range(45)]

    def listed(client, query):
        url, found = f"/races?{query}", []
        while url:
            page = client.get(url.removeprefix(f"{client.url}/api/v1"))
            found += [race["id"] for race in page["results"]]
            url = page["next"]
        return found

    assert listed(ann, f"player={ann.id}") == made[::-1]
    assert listed(anyone, f"player={ann.id}&status=waiting") == made[::-2]
    assert not set(listed(bob, "")) & set(made[1::2])
    assert listed(ann, f"player={ann.id}&status=finished") == listed(ann, "player=%00") == []
