"""PostgreSQL, Redis and disks as operators really set them up."""

import os
import sys

import psycopg
import pytest
import redis
from websockets.exceptions import ConnectionClosed

from games.infra import keyfiles
from tests.support import web
from tests.support.clients import Client, cookie_header, running_race
from tests.support.needs import eventually, lacking
from tests.support.server import run_duchess
from tests.support.stores import PgBouncer, create_database, create_migrated_database, run_sql


def race_to_a_replay(first_url, second_url):
    ann, bob = Client.guest(first_url, "Zoë"), Client.guest(second_url, "李")
    race_id = running_race(ann, bob, seed=None)
    with bob.socket(race_id) as socket:
        socket.settle()
        ann.play(race_id, ["r1-f", "stop"])
        socket.until("progress", seq=2)
        socket.play(["stop"])
    assert bob.post("/replays/verify", ann.get(f"/races/{race_id}/replay"))["verified"]


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_database_that_cannot_hold_every_name_is_refused_with_the_cure(
    own_server, postgres, tmp_path, encoding
):
    url = create_database(postgres.url, f"ENCODING '{encoding}' TEMPLATE template0")
    old = own_server(env={"DATABASE_URL": url}, migrated=False)
    done = run_duchess("serve", "--port", 0, env=old.env)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert encoding in done.stderr
    assert "createdb --encoding UTF8" in done.stderr


def test_a_connection_gives_up_on_locks_and_compiles_no_query(own_server, cluster):
    show = (
        "from django.db import connection; cursor = connection.cursor(); "
        "print(*(cursor.execute(f'SHOW {name}').fetchone()[0] for name in ('lock_timeout', 'jit')))"
    )
    done = own_server(env=cluster).manage("shell", "--no-imports", "--command", show)
    assert done.stdout.split() == ["5s", "off"], done.stderr


def test_the_cure_brings_the_data_along(own_server, postgres, tmp_path):
    url = create_database(postgres.url, "ENCODING 'SQL_ASCII' TEMPLATE template0")
    old = own_server(env={"DATABASE_URL": url}, migrated=False)
    old.manage("migrate")
    old.manage("shell", "-c", "User.objects.create(name='Zoë')")
    assert old.manage("backup", tmp_path / "backup.zip").returncode == 0
    new = own_server(env={"DATABASE_URL": create_migrated_database(postgres.url)})
    assert new.manage("restore", tmp_path / "backup.zip").returncode == 0
    assert new.manage("shell", "-v", "0", "-c", "print(User.objects.get().name)").stdout == "Zoë\n"
    with psycopg.connect(new.env["DATABASE_URL"]) as database:
        known_rows = "SELECT reltuples FROM pg_class WHERE relname = 'games_user'"
        assert database.execute(known_rows).fetchone() == (1,)


def test_two_servers_migrate_and_race_through_pgbouncer(
    own_server, postgres, redis_server, tmp_path
):
    if not PgBouncer.program():
        lacking("PgBouncer", "apt-get install pgbouncer")
    run_sql(postgres.url, "CREATE ROLE plain LOGIN")
    name = create_database(postgres.url, "OWNER plain").rpartition("/")[2]
    with PgBouncer(postgres, "plain") as pooler:
        env = {"DATABASE_URL": f"{pooler.url}/{name}", "REDIS_URL": redis_server.url}
        servers = [own_server(env=env, migrated=False).launch() for _ in range(2)]
        race_to_a_replay(*(server.wait_until_healthy().url for server in servers))
        assert servers[0].manage("backup", tmp_path / "backup.zip").returncode == 0
        for server in servers:
            assert '"error"' not in server.log.lower()
            server.kill()
        held = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'"
        assert run_sql(postgres.url, held) == [(0,)]


def test_a_restored_copy_on_the_same_redis_hears_nothing_of_the_original(
    own_server, cluster, postgres, tmp_path
):
    original = own_server(env=cluster).start()
    ann = Client.guest(original.url)
    race_id = running_race(ann, seed=None)
    sealed, public = (ann.post("/races", {"seed": seed})["id"] for seed in (None, "winter"))
    series_id = ann.post("/series", {"rounds": 2})["id"]
    original.manage("backup", tmp_path / "backup.zip")
    copy = own_server(env=cluster | {"DATABASE_URL": create_migrated_database(postgres.url)})
    assert copy.manage("restore", tmp_path / "backup.zip").returncode == 0
    twin = ann.via(copy.start().url)

    with twin.socket(race_id) as there, ann.socket(race_id) as here:
        there.settle()
        here.play(["r1-f", "stop"])
        seed = here.until("race", status="finished")["deal"]["seed"]
        there.settle()
    assert [message["type"] for message in there.seen] == ["race", "game", "pong", "pong"]
    assert seed not in str(there.seen)

    # The original may have played these deals, and revealed them, since the backup.
    [round_id] = ann.get(f"/series/{series_id}")["races"]
    for each, is_same_deal in ((sealed, False), (round_id, False), (public, True)):
        ours, theirs = twin.get(f"/races/{each}"), ann.get(f"/races/{each}")
        assert (ours["status"], ours["deal"] == theirs["deal"]) == ("waiting", is_same_deal)


def test_a_redis_user_without_channels_gets_one_message(own_server, cluster, redis_server):
    with redis.Redis.from_url(redis_server.url) as admin:
        admin.execute_command("ACL SETUSER mute on >secret ~* resetchannels +@all")
    url = redis_server.url.replace("//", "//mute:secret@")
    server = own_server(env=cluster | {"REDIS_URL": url}).start()
    race_to_a_replay(server.url, server.url)
    [complaint] = eventually(lambda: [line for line in server.log.splitlines() if "Redis" in line])
    assert "&duchess.*" in complaint


def test_signing_out_closes_sockets_on_other_workers_while_redis_is_away(two_servers, redis_server):
    first, second = two_servers
    race_id = running_race(Client.guest(first.url))
    with web.Client(base_url=first.url) as browser:
        browser.get("/")
        browser.post("/guest", headers={"X-CSRFToken": browser.cookies["csrftoken"]})
        with Client(second.url).socket(
            race_id, cookie_header(browser), origin=second.url
        ) as socket:
            socket.settle()
            redis_server.stop()
            try:
                browser.post("/sign-out", headers={"X-CSRFToken": browser.cookies["csrftoken"]})
                assert socket.until("error")["code"] == "unauthenticated"
                with pytest.raises(ConnectionClosed):
                    socket.next()
            finally:
                redis_server.start()


def test_key_files_need_no_hard_links(tmp_path, monkeypatch):
    monkeypatch.delattr(os, "link")
    secrets = [
        keyfiles.read_or_create(tmp_path / "key", lambda word=word: word)
        for word in (b"one", b"two")
    ]
    assert secrets == [b"one", b"one"]


def test_a_user_with_no_home_is_told_to_name_a_data_directory():
    env = {"HOME": os.devnull, "XDG_DATA_HOME": ""}
    done = run_duchess("serve", "--port", 0, env=env)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert "DUCHESS_DATA_DIR" in done.stderr


def test_the_solver_runs_where_no_folder_can_hold_its_cache():
    code = """
from numba.core.caching import _CacheLocator
def refuse(self): raise PermissionError
_CacheLocator.ensure_cache_path = refuse
from games.solver.packed import count_bits
print(count_bits(7))
"""
    assert run_duchess("-c", code, command=[sys.executable]).stdout == "3\n"
