"""Events and contests across workers, outages and restarts."""

from tests.support.clients import Client, in_a_while, play_contest
from tests.support.needs import eventually


def test_news_crosses_workers_with_redis_and_without(two_servers, redis_server):
    one, other = two_servers
    ann, bob = Client.guest(one.url), Client.account(other.url, "Bob")
    with bob.events() as socket:
        assert ann.get("/users?name=bob")["results"][0]["online"]
        made = ann.post("/challenges", {"to": bob.id})
        assert socket.until("challenge")["url"] == f"{other.url}/challenges/{made['id']}"
        redis_server.stop()
        try:
            ann.post(f"/challenges/{made['id']}/withdraw")
            socket.until("challenge", timeout=10, status="withdrawn")
        finally:
            redis_server.start()


def test_a_killed_workers_users_go_offline_and_stop_being_ready(two_servers):
    one, other = two_servers
    ann, bob = Client.guest(one.url), Client.account(other.url, "Bob")
    with bob.events():
        race_id = bob.post("/races")["id"]
        bob.post(f"/races/{race_id}/ready")
        other.kill()
        eventually(lambda: not ann.get(f"/races/{race_id}")["players"][0]["ready"], timeout=60)
    assert not ann.get("/users?name=bob")["results"][0]["online"]


def test_challenges_contests_and_schedules_outlive_a_restart(own_server):
    server = own_server().start()
    ann, bob = Client.guest(server.url, "Ann"), Client.guest(server.url, "Bob")
    contest = ann.post("/contests", {"closes_at": in_a_while(), "countdown_s": 0})
    play_contest(ann, contest["id"], ["r1-f", "stop"])
    challenge = ann.post("/challenges", {"to": bob.id})
    race_id = ann.post("/races", {"scheduled_at": in_a_while(2), "countdown_s": 0})["id"]
    ann.post(f"/races/{race_id}/ready")
    server.kill()
    server.start()

    with ann.events() as hers, bob.events() as his:
        assert his.inbox["challenges"] == [challenge]
        play_contest(bob, contest["id"], ["stop"])
        entries = hers.until("contest", status="finished")["entries"]
    assert [entry["place"] for entry in entries] == [1, 2]
    assert bob.post("/replays/verify", bob.get(f"/contests/{contest['id']}/replay"))["verified"]
    eventually(lambda: ann.get(f"/races/{race_id}")["status"] == "running")
