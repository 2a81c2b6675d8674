from itertools import pairwise

from tests.support.clients import Client
from tests.support.lines import WIN
from tests.support.needs import eventually


def test_only_the_host_seats_bots_and_no_bot_becomes_host(ann, bob):
    at = f"/races/{ann.post('/races', {'seats': 3})['id']}"
    assert bob.refusal("POST", f"{at}/bots", {"level": 1}) == (403, "forbidden")
    assert ann.refusal("POST", f"{at}/bots", {"level": 6}) == (400, "invalid")
    ann.post(f"{at}/bots", {"level": 2})
    _, *bots = ann.post(f"{at}/bots", {"level": 2})["players"]
    assert [(bot["user"]["bot"], bot["ready"]) for bot in bots] == [(True, True)] * 2
    assert ann.refusal("POST", f"{at}/bots", {"level": 2}) == (409, "race_full")
    assert ann.post(f"{at}/leave")["status"] == "cancelled"


def test_a_bot_plays_at_a_human_pace_and_carries_on_after_a_restart(own_server):
    server = own_server().start()
    ann = Client.guest(server.url)
    race_id = ann.post("/races", {"countdown_s": 0, "seed": "winter", "grace_s": 0})["id"]
    ann.post(f"/races/{race_id}/ready")
    assert ann.post(f"/races/{race_id}/bots", {"level": 5})["status"] == "running"

    def bot_seq():
        return ann.get(f"/races/{race_id}")["players"][1]["seq"]

    eventually(lambda: bot_seq() >= 2, 90)
    server.kill()
    server.start()
    before = bot_seq()
    eventually(lambda: bot_seq() >= before + 2, 90)
    with ann.socket(race_id) as socket:
        socket.play(WIN)
    replay = ann.get(f"/races/{race_id}/replay")
    assert ann.post("/replays/verify", replay)["verified"]
    times = [ms for _, ms in replay["players"][1]["moves"]]
    assert min(later - earlier for earlier, later in pairwise(times)) >= 290
