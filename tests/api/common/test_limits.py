"""Each limit, on one process and shared between two."""

import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle

import pytest
import redis

from tests.support.clients import Client, running_race
from tests.support.lines import move_at
from tests.support.needs import eventually

ON = {"DUCHESS_LIMITS": "on"}


@pytest.fixture(params=["one process", "two servers"])
def urls(request, own_server, cluster):
    if request.param == "one process":
        return [own_server(env=ON | {"REDIS_URL": ""}).start().url] * 2
    env = cluster | ON
    with redis.Redis.from_url(env["REDIS_URL"]) as client:
        client.flushall()
    servers = [own_server(env=env).launch() for _ in range(2)]
    return [server.wait_until_healthy().url for server in servers]


def allowed(clients, path, body, tries, **options):
    """How many requests got through, when sent to each server in turn."""
    with ThreadPoolExecutor(4) as pool:
        senders = [client for client, _ in zip(cycle(clients), range(tries))]
        answers = list(pool.map(lambda client: client.send("POST", path, body, **options), senders))
    refused = [answer for answer in answers if answer.status_code == 429]
    for answer in refused:
        assert 1 <= int(answer.headers["Retry-After"]) == answer.json()["retry_after"] <= 600
    return len(answers) - len(refused)


def test_requests(urls):
    name = secrets.token_hex(4)
    ann = Client.account(urls[0], name)
    strangers, anns = [Client(url) for url in urls], [ann.via(url) for url in urls]
    assert allowed(strangers, "/tokens", {"name": name.upper(), "password": "wrong"}, 13) == 10
    right = {"name": name, "password": "a long enough phrase"}
    assert strangers[0].refusal("POST", "/tokens", right) == (429, "rate_limited")
    assert allowed(anns, "/races", {}, 63) == 60
    assert allowed(strangers, "/replays/verify", {}, 203) == 200
    assert allowed(strangers, "/guests", {}, 203) == 199
    # A proxy on loopback names the real client, who has an allowance of their own.
    assert allowed(strangers, "/guests", {}, 2, headers={"X-Forwarded-For": "192.0.2.1"}) == 2


def test_sockets_and_moves(urls):
    ann = Client.guest(urls[0])
    race_id = running_race(ann)
    anns = [ann.via(url) for url in urls]

    def greeting():
        with anns[1].socket(race_id) as socket:
            return socket.next()

    with ExitStack() as stack:
        for client in anns * 16:
            stack.enter_context(client.socket(race_id)).until("game")
        assert greeting()["code"] == "rate_limited"
    eventually(lambda: greeting()["type"] == "race")

    # Held back and not refused; and the second server knows what the first has allowed.
    for client, first in zip(anns, (1, 81), strict=True):
        with client.socket(race_id) as socket:
            socket.play([move_at(seq) for seq in range(first, first + 80)], first)
            assert not any(message["type"] == "error" for message in socket.seen)
    with anns[0].socket(race_id) as socket:
        socket.play(["stop"], first=161)
    times = [ms for _, ms in ann.get(f"/races/{race_id}/replay")["players"][0]["moves"]]
    assert times[159] - times[0] >= 2700  # 60 moves past the burst, at 20 a second


def test_a_class_of_150_behind_one_address_meets_no_limit(own_server):
    url = own_server(env=ON | {"REDIS_URL": ""}).start().url
    with ExitStack() as stack, ThreadPoolExecutor(150) as at_once:
        pupils = list(at_once.map(Client.guest, [url] * 150))
        races = list(at_once.map(lambda first: running_race(*pupils[first::15]), range(15)))
        for number, pupil in enumerate(pupils):
            stack.enter_context(pupil.events())
            first, _ = (stack.enter_context(pupil.socket(races[number % 15])) for _ in range(2))
            first.play(["r1-f", "stop"])
        replay = pupils[0].get(f"/races/{races[0]}/replay")
        verdicts = at_once.map(lambda pupil: pupil.post("/replays/verify", replay), pupils)
        assert all(verdict["verified"] for verdict in verdicts)
