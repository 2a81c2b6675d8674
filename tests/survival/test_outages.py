"""The stores fail under us, and come back."""

import sqlite3
import time
from contextlib import closing

from tests.server_settings import WAITS
from tests.support import web
from tests.support.clients import Client, running_race
from tests.support.needs import eventually
from tests.support.racers import keep_moving, racing
from tests.support.regulars import POOL, by_link
from tests.support.stores import run_sql


def expect_unavailable(server, racers):
    eventually(lambda: all("unavailable" in racer.errors for racer in racers), 60)
    eventually(lambda: web.get(f"{server.url}/healthz").status_code == 503)
    response = Client(server.url).send("POST", "/guests")
    assert (response.status_code, response.json()["code"]) == (503, "unavailable")
    assert response.headers["Retry-After"]


def test_moves_go_on_while_redis_is_away(two_servers, redis_server):
    with racing(*(server.url for server in two_servers), meetings=[by_link]) as racers:
        redis_server.stop()
        try:
            keep_moving(racers)
            watcher, mover = racers[0], racers[1]
            made = mover.acknowledged
            eventually(lambda: watcher.seqs[mover.client.id] >= made, timeout=10)
        finally:
            redis_server.start()
    assert all((racer.connections, racer.errors) == (1, set()) for racer in racers)

    # Every move is relayed again: the repairs alone would pass on only some.
    ann, bob = (Client.guest(server.url) for server in two_servers)
    race_id = running_race(ann, bob)
    with bob.socket(race_id) as socket:
        socket.settle()
        ann.play(race_id, ["r1-f", "draw", "draw"])
        assert [socket.until("progress")["seq"] for _ in range(3)] == [1, 2, 3]


def test_a_silent_lobby_on_redis_still_gets_its_next_event(two_servers):
    ann, bob = (Client.guest(server.url) for server in two_servers)
    race_id = ann.post("/races")["id"]
    with ann.socket(race_id) as socket:
        socket.until("race")
        time.sleep(3 * WAITS.redis_answer + 2)  # past redis-py's read timeout of 5 s, and our own
        bob.post(f"/races/{race_id}/join")
        assert len(socket.until("race")["players"]) == 2
    assert not any("Redis" in server.log for server in two_servers)


def test_postgresql_stops_and_starts(own_server, cluster, postgres):
    server = own_server(env=cluster | POOL).start()
    with racing(server.url, races=2) as racers:
        postgres.stop()
        try:
            expect_unavailable(server, racers)
        finally:
            postgres.start()
    assert server.is_healthy()


def test_the_race_clock_stands_still_while_postgresql_is_away(own_server, cluster, postgres):
    server = own_server(env=cluster | {"TEST_WAITS": '{"outage_after": 3}'}).start()
    race_id = running_race(ann := Client.guest(server.url), time_limit_s=6)
    postgres.stop()
    try:
        time.sleep(7)
    finally:
        postgres.start()
    eventually(
        lambda: ann.send("POST", f"/races/{race_id}/moves", {"seq": 1, "move": "stop"}).is_success
    )
    race = ann.get(f"/races/{race_id}")
    assert (race["players"][0]["status"], race["interrupted"]) == ("stopped", True)
    assert race["paused_ms"] >= 4000


def test_postgresql_turns_read_only(own_server, cluster, postgres):
    server = own_server(env=cluster | POOL).start()
    name = cluster["DATABASE_URL"].rpartition("/")[2]
    with racing(server.url, races=2) as racers:
        run_sql(postgres.url, f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        ours = f"pg_stat_activity WHERE datname = '{name}'"
        run_sql(postgres.url, f"SELECT pg_terminate_backend(pid) FROM {ours}")
        expect_unavailable(server, racers)
        run_sql(postgres.url, f"ALTER DATABASE {name} RESET default_transaction_read_only")


def test_sqlite_is_locked_by_another_program(own_server):
    env = POOL | {"DATABASE_URL": "", "TEST_WAITS": '{"database_lock": 2}'}
    server = own_server(env).start()
    path = server.folder / "data" / "duchess.sqlite3"
    with racing(server.url, races=1) as racers, closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        expect_unavailable(server, racers)
        other.rollback()
