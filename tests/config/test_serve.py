import shutil
import sqlite3
import stat
from contextlib import closing

from tests.support import web
from tests.support.clients import Client, running_race
from tests.support.server import run_duchess


def test_defaults_are_safe(server):
    assert f"Duchess Race is at http://127.0.0.1:{server.port}" in server.log
    for name in ("secret.key", "signing-key.pem"):
        assert stat.S_IMODE((server.folder / "data" / name).stat().st_mode) == 0o600
    assert "DEBUG" not in web.get(f"{server.url}/nowhere").text
    assert web.get(server.url, headers={"Host": "rebound.invalid"}).status_code == 400


def test_another_host_can_be_raced_on(own_server):
    server = own_server(flags=["--host", "127.0.0.2"], address="127.0.0.2").start()
    ann = Client.guest(server.url)
    with ann.socket(running_race(ann)) as socket:
        assert socket.until("race")["url"].startswith(server.url)


def test_after_a_stop_the_sqlite_file_alone_holds_everything(own_server, tmp_path):
    server = own_server(env={"DATABASE_URL": ""}).start()
    Client.guest(server.url, "Zoë")
    server.stop()
    copy = shutil.copy(server.folder / "data" / "duchess.sqlite3", tmp_path / "copy")
    with closing(sqlite3.connect(copy)) as database:
        assert database.execute("SELECT name FROM games_user").fetchall() == [("Zoë",)]


def test_on_every_address_the_lobby_offers_a_link_that_a_friend_can_use(own_server):
    server = own_server(flags=["--host", "0.0.0.0"], env={"DUCHESS_NETWORK_URL": "http://den:80"})
    ann = Client.guest(server.start().url)
    race_id = ann.post("/races")["id"]
    assert f"http://den:80/races/{race_id}" in web.get(f"{server.url}/races/{race_id}").text
    as_friend = ann.send("GET", f"/races/{race_id}", headers={"Host": "den.local:8000"})
    assert as_friend.json()["url"] == f"http://den.local:8000/races/{race_id}"


def test_what_stops_a_start_is_named(server, tmp_path):
    (tmp_path / "file").touch()
    data = {"DUCHESS_DATA_DIR": str(tmp_path)}
    for flags, env, words in [
        (["--workers", 2], data, "needs REDIS_URL"),
        (["--port", server.port], data, "Try another --port"),
        (["--port", 0], {"DUCHESS_DATA_DIR": str(tmp_path / "file")}, "DUCHESS_DATA_DIR"),
        (["--port", 0], data | {"DATABASE_URL": "mysql://x"}, "DATABASE_URL"),
    ]:
        done = run_duchess("serve", *flags, env=env)
        assert (done.returncode, words in done.stderr, "Traceback" in done.stderr) == (
            1,
            True,
            False,
        )


def test_manage_runs_djangos_commands(server):
    assert "no issues" in server.manage("check").stdout
