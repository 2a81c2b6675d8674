"""Whole seasons and tournaments on servers that are killed along the way."""

import random
import threading
import time
from collections import Counter
from contextlib import contextmanager, suppress

import httpx
import pytest

from tests.support.clients import Client
from tests.support.competitions import Club, local_time, verify
from tests.support.needs import eventually


class Member(threading.Thread):
    """A scripted player. It enters each open night, and plays every race that it is given."""

    def __init__(self, client, urls, season_id=None):
        super().__init__(daemon=True)
        self.client, self.urls, self.season_id = client, urls, season_id
        self.rng, self.is_done = random.Random(client.user["name"]), threading.Event()

    def call(self, method, path, body=None):
        client = self.client.via(self.rng.choice(self.urls))
        return client.send(method, path, body).raise_for_status().json()

    def run(self):
        while not self.is_done.wait(0.25):
            with suppress(httpx.HTTPError):  # Its server is down, or its race has moved on.
                self.look_around()

    def look_around(self):
        races = self.call("GET", "/races?status=waiting,running")["results"]
        own = [
            (race, each)
            for race in races
            for each in race["players"]
            if each["user"]["id"] == self.client.id
        ]
        for race, seat in own:
            if race["status"] == "waiting" and not seat["ready"]:
                self.call("POST", f"/races/{race['id']}/ready")
            elif seat["status"] == "playing":
                game = self.call("GET", f"/races/{race['id']}/game")
                for _ in range(self.rng.randint(1, 3)):
                    game = self.move(race, game, game["legal"][0])
                self.move(race, game, "stop")
        if self.season_id and not own:
            for night in self.call("GET", f"/seasons/{self.season_id}")["nights"]:
                if night["status"] == "open":
                    self.call("POST", f"/series/{night['series']}/join")

    def move(self, race, game, move):
        return self.call(
            "POST", f"/races/{race['id']}/moves", {"seq": game["seq"] + 1, "move": move}
        )


@contextmanager
def playing(clients, urls, season_id=None):
    members = [Member(client, urls, season_id) for client in clients]
    for member in members:
        member.start()
    try:
        yield
    finally:
        for member in members:
            member.is_done.set()
        for member in members:
            member.join()


def restart(server):
    server.kill()
    server.start()


@pytest.mark.timeout(600)
def test_ten_nights_and_a_final_survive_two_restarts_and_a_restore(own_server, tmp_path):
    server = own_server().start()
    club = Club(server.url, *(f"Member {letter}" for letter in "ABCDEFGHI"))
    olga = club.organiser
    season = club.plan(nights=10, rounds=2, best_of=8, final_size=8)
    path, final = f"/seasons/{season['id']}", f"/tournaments/{season['final']}"

    def night(number):
        return olga.get(path)["nights"][number - 1]

    def first_round(series_id):
        return olga.get(f"/races/{olga.get(f'/series/{series_id}')['races'][0]}")

    with playing(club.members, [server.url], season["id"]):
        for number in range(1, 11):
            # A test cannot wait a week, so each night is brought forward. It then opens by itself.
            olga.call("PATCH", f"{path}/nights/{number}", {"at": local_time(minutes=10)})
            series_id = eventually(lambda number=number: night(number)["series"])
            eventually(
                lambda s=series_id: sum(each["ready"] for each in first_round(s)["players"]) == 9
            )
            olga.call("PATCH", f"{path}/nights/{number}", {"at": local_time(seconds=2)})
            if number == 4:
                eventually(lambda s=series_id: first_round(s)["status"] != "waiting")
                restart(server)
            eventually(lambda number=number: night(number)["status"] == "finished", timeout=90)
        olga.post(f"{final}/start")
        eventually(lambda: any(each["winner"] for each in olga.get(final)["matches"]))
        restart(server)
        eventually(lambda: olga.get(final)["status"] == "finished", timeout=90)

    bundle, top = olga.get(f"{path}/bundle"), olga.get(path)["standings"]
    assert [len(each["rounds"]) for each in bundle["nights"]] == [2] * 10
    assert [len(each["races"]) for each in bundle["final"]["matches"]] == [1] * 7
    places = {row["user"]["id"]: row["place"] for row in top}
    assert [places[each["id"]] for each in bundle["final"]["players"]] == [
        row["place"] for row in top[:8]
    ]
    done = verify(olga, bundle, tmp_path)
    assert (done.returncode, done.stdout.startswith("Verified")) == (0, True), done.stdout
    assert "Traceback" not in server.log, server.log

    source = {"race": bundle["replays"][0]["race"], "user": club.members[0].id}
    ghost = club.members[1].post("/races", {"ghost": source})["id"]
    assert server.manage("backup", tmp_path / "backup.zip").returncode == 0
    copy = own_server(migrated=False)
    assert copy.manage("restore", tmp_path / "backup.zip").returncode == 0
    again = olga.via(copy.start().url).get(f"{path}/bundle")
    assert (again["standings"], again["final"]) == (bundle["standings"], bundle["final"])
    assert Client.guest(copy.url).refusal("GET", f"/races/{ghost}")[0] == 404


@pytest.mark.timeout(600)
def test_two_workers_that_are_killed_in_turn_repeat_no_pairing(two_servers, tmp_path):
    first, second = two_servers
    host, rng = Client.guest(first.url), random.Random(1)
    players = [Client.guest(first.url, f"Player {letter}") for letter in "ABCDEFGHIJKL"]
    kinds = [
        {"format": "knockout", "best_of": 3},
        {"format": "arena", "minutes": 9, "ready_s": 120},
    ]
    cup, arena = (
        f"/tournaments/{host.post('/tournaments', each | {'countdown_s': 0})['id']}"
        for each in kinds
    )
    for path in (cup, arena):
        for player in players:
            player.post(f"{path}/join")
    with playing(players, [first.url, second.url]):
        for path in (cup, arena):
            host.post(f"{path}/start")
        for server in (first, second, first, second):
            time.sleep(rng.uniform(0, 1.5))
            restart(server)
        eventually(lambda: host.get(cup)["status"] == "finished", timeout=180)
        host.post(f"{arena}/stop")
        eventually(lambda: host.get(arena)["status"] == "finished", timeout=60)

    matches = [each for each in host.get(cup)["matches"] if each["outcome"] != "bye"]
    assert [(each["outcome"], max(each["wins"])) for each in matches] == [("played", 2)] * 11
    assert all(len(each["races"]) == sum(each["wins"]) for each in matches)
    played, last = [each for each in host.get(arena)["matches"] if each["outcome"] == "played"], {}
    for match in played:
        one, other = match["players"]
        assert (last.get(one) != other, last.get(other) != one, len(match["races"])) == (
            True,
            True,
            1,
        )
        last |= {one: other, other: one}
    assert min(Counter(each for match in played for each in match["players"]).values()) > 1
    for path in (cup, arena):
        done = verify(host, host.get(f"{path}/bundle"), tmp_path)
        assert "Not legal" not in done.stdout
        assert done.returncode == 0, done.stdout
    assert "Traceback" not in first.log + second.log
