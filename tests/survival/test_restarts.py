"""Our own processes die or restart under load."""

import signal
import time

import psutil
import pytest

from tests.support import web
from tests.support.clients import Client, running_race
from tests.support.needs import eventually
from tests.support.racers import keep_moving, racing
from tests.support.regulars import POOL
from tests.support.stores import create_database


def workers_of(server):
    children = psutil.Process(server.process.pid).children()
    # A worker that was killed may not have been reaped yet, and has no command line.
    commands = {child: child.as_dict(["cmdline"])["cmdline"] or [] for child in children}
    return [child for child, words in commands.items() if "spawn_main" in " ".join(words)]


@pytest.mark.parametrize("ending", ["kill", "stop"])
def test_the_server_ends_mid_race_and_starts_again(own_server, ending):
    server = own_server(POOL).start()
    with racing(server.url):
        getattr(server, ending)()
        server.start()
    assert '"error"' not in server.log


def test_workers_are_killed_one_after_another(own_server, cluster):
    env = cluster | POOL | {"DUCHESS_METRICS_TOKEN": "secret"}
    server = own_server(env=env, flags=["--workers", "2"]).start()
    with racing(server.url) as racers:
        for worker in workers_of(server):
            worker.kill()
            keep_moving(racers)
        assert all(racer.connections > 1 for racer in racers)
        metrics = web.get(f"{server.url}/metrics", headers={"Authorization": "Bearer secret"})
        assert f"duchess_sockets {len(racers)}.0" in metrics.text

    workers = workers_of(server)
    server.process.kill()
    eventually(lambda: all(not w.is_running() or w.status() == "zombie" for w in workers))


def test_no_deadline_passes_while_the_server_is_down(own_server):
    server = own_server({"TEST_WAITS": '{"heartbeat": 0.2, "outage_after": 1.5}'}).start()
    ann = Client.guest(server.url)
    race_id = running_race(ann, time_limit_s=3)
    server.kill()
    time.sleep(4)
    server.start()
    ann.play(race_id, ["r1-f", "stop"])
    assert ann.get(f"/races/{race_id}")["paused_ms"] >= 2500
    verdict = ann.post("/replays/verify", ann.get(f"/races/{race_id}/replay"))
    assert verdict["verified"]
    assert "interrupted" in [caveat["code"] for caveat in verdict["caveats"]]


def test_the_race_clock_goes_on_while_one_server_of_two_hangs(own_server, cluster):
    env = cluster | {"DUCHESS_SECRET_KEY": "k" * 50, "TEST_WAITS": '{"outage_after": 5}'}
    hung, other = [each.wait_until_healthy() for each in [own_server(env).launch() for _ in "ab"]]
    ann, bob = Client.guest(hung.url), Client.guest(other.url)
    race_id = running_race(ann, bob)
    hung.process.send_signal(signal.SIGSTOP)
    time.sleep(6)
    bob.play(race_id, ["r1-f"])
    hung.process.send_signal(signal.SIGCONT)
    ann.play(race_id, ["r1-f"])
    race = bob.get(f"/races/{race_id}")
    later, earlier = (player["best_ms"] for player in race["players"])
    assert 6000 <= earlier <= later
    assert "interrupted" not in race


@pytest.mark.parametrize("sharing", ["one data directory", "one PostgreSQL"])
def test_servers_that_start_at_once_agree(own_server, cluster, postgres, tmp_path, sharing):
    if sharing == "one PostgreSQL":
        empty = {"DATABASE_URL": create_database(postgres.url), "DUCHESS_SECRET_KEY": "k" * 50}
        env, key_count = cluster | empty, 3
    else:
        env, key_count = {"DUCHESS_DATA_DIR": str(tmp_path / "data"), "DATABASE_URL": ""}, 1
    servers = [own_server(env=env).launch() for _ in range(3)]
    clients = [Client(server.wait_until_healthy().url) for server in servers]
    assert [len(client.get("/keys")["keys"]) for client in clients] == [key_count] * 3

    ann = Client.guest(servers[0].url)
    race_id = running_race(ann)
    ann.via(servers[1].url).play(race_id, ["stop"])
    replay = clients[2].get(f"/races/{race_id}/replay")
    assert clients[0].post("/replays/verify", replay)["verified"]
    assert not any("warning" in server.log for server in servers)
