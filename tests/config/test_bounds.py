"""What one client, or a crowd, can make a worker spend."""

import json
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest

from api.common.gate import MAX_LARGE_UPLOADS
from api.deals import views as deal_views
from config.asgi import bounded_application
from config.bounds import lane_for
from games.infra.limits import lanes
from games.races import movelog, play
from games.replays import services as replays
from tests.support import web
from tests.support.clients import Client, running_race
from tests.support.needs import eventually

BRIEF = {"TEST_WAITS": json.dumps({"request_head": 1, "request_body": 0.5})}
UPLOAD = (
    b"POST /api/v1/replays/verify HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 999999\r\n\r\n"
)


def sent(port, data):
    line = socket.create_connection(("127.0.0.1", port), timeout=20)
    line.sendall(data)
    return line


def test_a_request_that_never_ends_is_dropped_and_a_socket_is_not(own_server):
    server = own_server(BRIEF).start()
    post = b"POST /api/v1/guests HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 9\r\n\r\n{"
    second = b"GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\nGET / HT"
    with Client(server.url).events() as events:
        for start, answer in [
            (b"", b""),
            (b"GET / HT", b""),
            (second, b" 200 "),
            (post, b"too_slow"),
        ]:
            with sent(server.port, start) as line:
                assert answer in line.makefile("rb").read()
        events.settle()


@pytest.mark.parametrize(("size", "status"), [(30_000, 200), (40_000, 413)])
def test_headers_have_a_limit(server, size, status):
    assert (
        web.get(f"{server.url}/api/v1/keys", headers={"X-Long": "x" * size}).status_code == status
    )


def test_only_a_few_large_uploads_are_taken_at_once(own_server):
    server = own_server().start()

    def upload():
        return Client(server.url).send("POST", "/replays/verify", content=b" " * 70_000)

    with ExitStack() as stack:
        for _ in range(MAX_LARGE_UPLOADS):
            stack.enter_context(sent(server.port, UPLOAD))
        assert eventually(lambda: upload().headers.get("Retry-After")) == "1"
        assert Client(server.url).refusal("POST", "/replays/verify", {}) == (400, "invalid")
    eventually(lambda: upload().status_code == 400)


def test_a_full_lane_refuses_at_once_holds_up_no_move_and_skips_those_who_left(
    patchable_server, monkeypatch
):
    ann, lane, release, served = Client.guest(patchable_server), lanes.READS, threading.Event(), []
    race_id, port, begun = running_race(ann), httpx.URL(patchable_server).port, []

    def get_deal(deal_id):
        begun.append(deal_id)
        served.append(release.wait(20))
        return original(deal_id)

    original = deal_views.get_deal
    monkeypatch.setattr(deal_views, "get_deal", get_deal)
    monkeypatch.setattr(lane, "max_pending", 6)
    threads = bounded_application.threads_of(lane)
    with ExitStack() as stack:
        for _ in range(lane.max_pending):
            stack.enter_context(
                sent(port, b"GET /api/v1/deals/x HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
            )
        eventually(lambda: threads.pending == lane.max_pending)
        eventually(lambda: len(begun) == lane.threads)  # each waits for its turn first
        assert ann.refusal("GET", "/me") == (503, "unavailable")
        page = web.get(patchable_server)
        assert (page.status_code, page.headers["Retry-After"]) == (503, "3")
        assert "very busy" in page.text
    assert ann.play(race_id, ["r1-f"])["seq"] == 1
    release.set()
    eventually(lambda: threads.pending == 0)
    assert served == [True] * lane.threads


def test_a_move_is_announced_though_its_client_disconnects(patchable_server, monkeypatch):
    ann, bob = (Client.guest(patchable_server) for _ in range(2))
    race_id, insert = running_race(ann, bob), movelog.insert
    is_storing, may_store = threading.Event(), threading.Event()
    announced, announce = [], play.announce_move

    def insert_slowly(entries):
        is_storing.set()
        may_store.wait(20)
        return insert(entries)

    monkeypatch.setattr(movelog, "insert", insert_slowly)
    monkeypatch.setattr(play, "announce_move", lambda *move: announced.append(1) or announce(*move))
    body = '{"seq": 1, "move": "r1-f"}'
    request = (
        f"POST /api/v1/races/{race_id}/moves HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        f"Authorization: Bearer {ann.token}\r\nContent-Length: {len(body)}\r\n\r\n{body}"
    )
    with sent(httpx.URL(patchable_server).port, request.encode()):
        assert is_storing.wait(20)
    time.sleep(0.2)  # for the server to notice
    may_store.set()
    assert eventually(lambda: announced) == [1]


@pytest.mark.parametrize(
    ("request_line", "name"),
    [
        ("POST /api/v1/races/x/moves", "moves"),
        ("GET /api/v1/races/x/boards/y", "reads"),
        ("HEAD /api/v1/races/x/game", "reads"),
        ("POST /sign-in", "passwords"),
        ("GET /api/v1/races/x/hint", "searches"),
        ("GET /api/v1/contests/x/replay", "replays"),
        ("POST /api/v1/replays/verify", "replays"),
        ("GET /players/x", "tables"),
        ("POST /api/v1/daily", "writes"),
        ("GET /\n", "reads"),
        ("GET /sign-in", "reads"),
        ("POST /admin/login/", "passwords"),
        ("GET /api/v1/me/export", "downloads"),
    ],
)
def test_each_request_has_its_lane(request_line, name):
    assert lane_for(*request_line.split(" ")).name == name


def test_a_replay_is_built_once_however_many_ask(patchable_server, monkeypatch):
    ann, built, build = Client.guest(patchable_server), [], replays.unsigned_replay
    ann.play(race_id := running_race(ann), ["r1-f", "stop"])

    def slowly(race):
        built.append(threading.Event().wait(0.3))
        return build(race)

    monkeypatch.setattr(replays, "unsigned_replay", slowly)
    with ThreadPoolExecutor(6) as pool:
        list(
            pool.map(ann.get, [f"/races/{race_id}/replay", f"/races/{race_id}/replay/boards/0"] * 3)
        )
    assert len(built) == 1


def test_costly_public_routes_share_a_limit(own_server):
    url = own_server({"DUCHESS_LIMITS": "on", "REDIS_URL": ""}).start().url
    ann = Client.guest(url)
    qr_code = f"/races/{ann.post('/races')['id']}/qr.svg"
    with web.Client(base_url=url) as http:
        assert {http.get("/api/v1/leaderboard").status_code for _ in range(600)} == {200}
        for path in ("/leaderboard", "/daily", f"/players/{ann.id}", qr_code):
            assert http.get(path).status_code == 429
    for path in ("/daily", f"/users/{ann.id}/profile", f"/users/{ann.id}/opponents"):
        assert ann.refusal("GET", path) == (429, "rate_limited")
