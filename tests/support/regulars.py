"""Pairs of players who run whole races back to back, for tests that cause outages."""

import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress

import httpx

from .clients import Client
from .lines import SEED
from .needs import eventually

POOL = {"DUCHESS_POOL_SIZE": "1"}
MOVES = ["r1-f", "draw", "draw", "stop"]  # legal in any deal
_MAX_WAIT_S = 90


def insist(client, method, path, body=None):
    """Send a request, retrying while the server is unreachable or returns 503. Return its JSON."""
    headers, give_up = {"Idempotency-Key": secrets.token_hex(8)}, time.monotonic() + _MAX_WAIT_S
    while time.monotonic() < give_up:
        with suppress(httpx.TransportError):
            response = client.send(method, path, body, headers=headers)
            if response.status_code != 503:
                assert response.is_success, (path, response.text)
                return response.json()
        time.sleep(0.2)
    raise AssertionError(f"{method} {path} was never answered")


def by_link(ann, bob):
    race_id = insist(ann, "POST", "/races", {"seed": SEED, "countdown_s": 0})["id"]
    insist(bob, "POST", f"/races/{race_id}/join")
    return race_id


def by_quick_match(ann, bob):
    """Pair two players by quick match, and return the race's id. The server needs `POOL`."""

    def paired():
        first, second = (insist(each, "POST", "/queue")["race"] for each in (ann, bob))
        return first == second and first

    return eventually(paired, _MAX_WAIT_S)


def race_once(pair, meet):
    race_id = meet(*pair)
    at = f"/races/{race_id}"
    for client in pair:
        insist(client, "POST", f"{at}/ready")
    eventually(lambda: insist(pair[0], "GET", at)["status"] == "running", _MAX_WAIT_S)
    for seq, move in enumerate(MOVES, 1):
        for client in pair:
            insist(client, "POST", f"{at}/moves", {"seq": seq, "move": move})
        time.sleep(0.1)
    return race_id, insist(pair[1], "GET", f"{at}/replay")


@contextmanager
def whole_races(first_url, second_url, meetings):
    """Run complete races back to back in the background during the block.

    On exit, assert that each race finished once with all its moves, and that no extra race exists.
    """
    going = True

    def race_on(pair, meet):
        replays = dict([race_once(pair, meet)])
        while going:
            replays.update([race_once(pair, meet)])
        return pair, replays

    with ThreadPoolExecutor() as threads:
        loads = [
            threads.submit(race_on, (Client.guest(first_url), Client.guest(second_url)), meet)
            for meet in meetings
        ]
        try:
            yield
        finally:
            going = False

    for (ann, _), replays in (load.result() for load in loads):
        assert ann.get(f"/users/{ann.id}/profile")["races"] == len(replays)
        assert not ann.get("/races?status=waiting")["results"]
        for race_id, replay in replays.items():
            assert ann.get(f"/races/{race_id}/replay") == replay
            assert ann.post("/replays/verify", replay)["verified"]
            for player in replay["players"]:
                assert [move for move, _ in player["moves"]] == MOVES
