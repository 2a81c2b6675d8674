"""Quick matches, ratings, the daily deal and series, across workers and through a crash."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from tests.support.clients import Client, running_race
from tests.support.needs import eventually
from tests.support.regulars import by_quick_match

POOL = {"DUCHESS_POOL_SIZE": "6"}


def at_once(act, items):
    with ThreadPoolExecutor(len(items)) as threads:
        return list(threads.map(act, items))


def wait_for_start(client, race_id):
    # The same player, on the other server, may already have played the race to its end.
    eventually(lambda: client.get(f"/races/{race_id}")["status"] in ("running", "finished"))


def test_a_crowd_on_two_servers_is_paired_and_rated_once_each(own_server, cluster):
    env = cluster | POOL | {"DUCHESS_SECRET_KEY": "k" * 50}
    servers = [own_server(env=env).launch() for _ in range(2)]
    urls = [server.wait_until_healthy().url for server in servers]
    crowd = [Client.account(urls[number % 2], f"Player {number}") for number in range(12)]
    twice = [player.via(url) for player in crowd for url in urls]

    def wait(player):
        return eventually(lambda: player.post("/queue")["race"])

    given = at_once(wait, twice)
    assert given[::2] == given[1::2]
    assert list(Counter(given).values()) == [4] * 6

    def race(seat):
        player, race_id = seat
        player.post(f"/races/{race_id}/ready")
        wait_for_start(player, race_id)
        player.play(race_id, ["r1-f", "stop"])

    at_once(race, list(zip(twice, given, strict=True)))
    assert [row["races"] for row in crowd[0].get("/leaderboard")["results"]] == [1] * 12
    rebuilt = servers[0].manage("rebuild_ratings").stdout
    assert "Rated races: 6, players: 12, ratings corrected: 0" in rebuilt

    def enter(player):
        eventually(lambda: player.send("POST", "/daily").is_success)
        return player.post("/daily")

    dailies = at_once(enter, twice)
    assert len({race["deal"]["id"] for race in dailies}) == 1
    assert len({race["id"] for race in dailies}) == 12


def test_guests_who_register_as_their_daily_game_ends_are_on_the_table(own_server, cluster):
    server = own_server(env=cluster | POOL).start()
    guests = [Client.guest(server.url) for _ in range(6)]

    def register_and_finish(guest):
        eventually(lambda: guest.send("POST", "/daily").is_success)
        race_id = guest.post("/daily")["id"]
        guest.post(f"/races/{race_id}/ready")
        wait_for_start(guest, race_id)
        guest.play(race_id, ["r1-f"])
        account = {"name": f"Player {guests.index(guest)}", "password": "a long enough phrase"}
        steps = [lambda: guest.post("/users", account), lambda: guest.play(race_id, ["stop"], 2)]
        at_once(lambda step: step(), steps)

    at_once(register_and_finish, guests)
    assert len(guests[0].get("/daily")["results"]) == len(guests)


def test_two_servers_make_one_rematch_and_one_next_round(two_servers):
    ann, bob = (Client.guest(server.url) for server in two_servers)
    race_id = running_race(ann, bob)
    made = ann.post("/series", {"rounds": 3, "countdown_s": 0})
    bob.post(f"/races/{made['races'][0]}/join")
    ann.post(f"/races/{made['races'][0]}/start")
    for each in (race_id, *made["races"]):
        at_once(lambda player, each=each: player.play(each, ["stop"]), [ann, bob])

    seen = at_once(lambda player: player.get(f"/series/{made['id']}")["races"], [ann, bob] * 4)
    assert {tuple(races) for races in seen} == {(made["races"][0], seen[0][1])}
    offers = at_once(lambda player: player.post(f"/races/{race_id}/rematch"), [ann, bob] * 4)
    assert len({offer["id"] for offer in offers}) == 1


def test_all_of_it_outlives_a_crash(own_server):
    server = own_server(env=POOL).start()
    ann, bob, cat = (Client.account(server.url, name) for name in ("Ann", "Bob", "Cat"))
    made = ann.post("/series", {"rounds": 2, "seats": 1, "countdown_s": 0, "time_limit_s": 2})
    daily = ann.post("/daily")["id"]
    ann.post("/queue")
    race_id = bob.post("/queue")["race"]
    for player in (ann, bob):
        player.post(f"/races/{race_id}/ready")
    wait_for_start(ann, race_id)
    ann.play(race_id, ["r1-f", "stop"])
    cat.post("/queue")
    ann.post(f"/races/{made['races'][0]}/ready")
    server.kill()
    server.start()

    bob.play(race_id, ["stop"])
    assert [row["rating"] for row in ann.get("/leaderboard")["results"]] == [1576, 1424]
    assert ann.post("/daily")["id"] == daily
    eventually(lambda: len(ann.get(f"/series/{made['id']}")["races"]) == 2)
    assert cat.post("/queue")["race"] is None
    assert bob.post("/queue")["race"] == cat.post("/queue")["race"] is not None


def test_a_bans_refunds_are_made_by_the_next_server_to_start(own_server):
    server = own_server(POOL).start()
    cheat, ann = (Client.account(server.url, name) for name in ("Cheat", "Ann"))
    race_id = by_quick_match(cheat, ann)
    at_once(lambda player: player.post(f"/races/{race_id}/ready"), [cheat, ann])
    wait_for_start(ann, race_id)
    cheat.play(race_id, ["r1-f", "stop"])
    ann.play(race_id, ["stop"])
    server.kill()
    ban = "from games.moderation.bans import ban; from games.models import User\n"
    ban += "ban(User.objects.get(name='Cheat'), for_cheating=True)"
    assert server.manage("shell", "-c", ban).returncode == 0

    server.start()
    [refund] = eventually(lambda: ann.get("/me/notices")["results"], timeout=60)
    assert (refund["kind"], ann.get("/leaderboard")["results"]) == ("refund", [])
    assert ann.get(f"/users/{ann.id}/opponents")["results"] == []


def test_a_challenge_that_meets_a_block_is_not_left_open(two_servers):
    ann = Client.guest(two_servers[0].url)
    for _ in range(20):
        bob = Client.guest(two_servers[1].url)
        calls = [(bob, "POST", "/challenges", {"to": ann.id}), (ann, "PUT", f"/me/blocks/{bob.id}")]
        at_once(lambda call: call[0].send(*call[1:]), calls)
    assert ann.get("/challenges?status=open")["results"] == []
