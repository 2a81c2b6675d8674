import json
import logging
import os
import stat

import pytest

from config.logs import JsonFormatter
from tests.support import web
from tests.support.clients import Client, running_race
from tests.support.racers import racing
from tests.support.stores import create_database


def finished_race(player):
    race_id = running_race(player, seed=None)
    player.play(race_id, ["r1-f", "stop"])
    return race_id


@pytest.mark.parametrize(
    ("source", "target"), [("sqlite", "sqlite"), ("sqlite", "postgres"), ("postgres", "postgres")]
)
def test_a_backup_made_while_serving_restores_whole(own_server, postgres, tmp_path, source, target):
    def server_on(kind):
        url = create_database(postgres.url) if kind == "postgres" else ""
        return own_server(env={"DATABASE_URL": url}, migrated=False)

    old, new, file = server_on(source).start(), server_on(target), tmp_path / "backup.zip"
    ann = Client.account(old.url, "Zoë")
    done, unfetched, live = finished_race(ann), finished_race(ann), running_race(ann, seed=None)
    replay, game = ann.get(f"/races/{done}/replay"), ann.play(live, ["r2-f", "draw"])
    with racing(old.url, races=1, meetings=[]) as racers:
        acknowledged = racers[0].acknowledged
        assert old.manage("backup", file).returncode == 0
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert "already has users" in old.manage("restore", file).stderr

    assert new.manage("restore", file).returncode == 0
    ann = ann.via(new.start().url)
    assert ann.get(f"/races/{done}/replay") == replay
    assert ann.get(f"/races/{unfetched}/replay")["signature"]["kid"] == replay["signature"]["kid"]
    assert ann.get(f"/races/{live}/game") == game
    assert (
        racers[0].client.via(new.url).get(f"/races/{racers[0].race_id}/game")["seq"] >= acknowledged
    )
    assert (
        ann.post("/tokens", {"name": "zoë", "password": "a long enough phrase"})["user"] == ann.user
    )
    assert ann.play(live, ["draw"], first=3)["seq"] == 3
    finished_race(ann)
    warnings = [line for line in new.log.splitlines() if "warning" in line]
    assert all("could take no move" in line for line in warnings)  # since the backup


def test_a_bad_backup_is_named(server, own_server, tmp_path):
    file = tmp_path / "backup.zip"
    server.manage("backup", file)
    assert "exists already" in server.manage("backup", file).stderr
    file.write_bytes(file.read_bytes()[:-100])
    assert "cut off" in own_server().manage("restore", file).stderr


def test_a_restore_drops_seeds_that_may_have_been_dealt_since(server, own_server, tmp_path):
    restored, count = own_server(), "print(PooledDeal.objects.exists())"
    server.manage("backup", tmp_path / "backup.zip")
    assert restored.manage("restore", tmp_path / "backup.zip").returncode == 0
    found = [each.manage("shell", "-v", "0", "-c", count).stdout for each in (server, restored)]
    assert found == ["True\n", "False\n"]


def test_old_replays_verify_after_the_key_is_rotated(server, ann):
    before = ann.get(f"/races/{finished_race(ann)}/replay")
    assert server.manage("rotate_signing_key").returncode == 0
    after = ann.get(f"/races/{finished_race(ann)}/replay")
    assert before["signature"]["kid"] != after["signature"]["kid"]
    assert ann.get(f"/races/{before['race']}/replay") == before
    assert all(ann.post("/replays/verify", replay)["verified"] for replay in (before, after))


def test_metrics_are_private(server, own_server):
    assert web.get(f"{server.url}/metrics").status_code == 404
    server = own_server(env={"DUCHESS_METRICS_TOKEN": "secret"}).start()
    assert web.get(f"{server.url}/metrics").status_code == 401
    ann = Client.guest(server.url)
    with ann.socket(running_race(ann)) as socket:
        socket.move(1, "draw")
        socket.play(["r1-f", "draw"])
        text = web.get(f"{server.url}/metrics", headers={"Authorization": "Bearer secret"}).text
    assert {
        "duchess_moves_total 2.0",
        'duchess_moves_refused_total{code="illegal_move"} 1.0',
        "duchess_move_seconds_count 2.0",
        "duchess_sockets 1.0",
        'duchess_races{status="running"} 1.0',
    } <= set(text.splitlines())


def test_logs_are_json_with_no_secrets(server, ann, caplog):
    race_id = finished_race(ann)
    lines = [json.loads(line) for line in server.log.splitlines()[1:]]
    assert [line["status"] for line in lines if line.get("race") == race_id] == [
        "running",
        "finished",
    ]

    seed = ann.get(f"/races/{race_id}")["deal"]["seed"]
    assert seed not in server.log
    assert ann.token not in server.log
    logging.getLogger("games").error("row (%s)", seed, exc_info=ValueError(ann.token))
    line = json.loads(JsonFormatter().format(caplog.records[-1]))
    assert (line["message"], line["exception"]) == ("row ([hidden])", "ValueError: [hidden]")


@pytest.mark.parametrize("command", ["cleanup", "rebuild_ratings", "rotate_signing_key"])
def test_a_command_on_the_wrong_data_directory_says_so(own_server, command):
    done = own_server(migrated=False).manage(command)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert "DUCHESS_DATA_DIR" in done.stderr


def test_a_folder_gets_dated_backups_and_only_the_sites_own_are_pruned(own_server, tmp_path):
    server, folder = own_server().start(), tmp_path / "backups"
    folder.mkdir()
    dated = [f"duchess-2020-01-0{day}-033000.zip" for day in (2, 3)]
    others = {"duchess-before-upgrade.zip", "duchess-2020-01-01-033000.zip", "notes.txt"}
    for name in (*dated, "duchess-before-upgrade.zip"):
        server.manage("backup", folder / name)
    for name in others:
        (folder / name).touch()
    assert own_server(migrated=False).manage("backup", folder, "--keep", "1").returncode == 1
    assert "1 or more" in server.manage("backup", folder, "--keep", "0").stderr
    assert "needs a folder" in server.manage("backup", folder / "new.zip", "--keep", "1").stderr

    assert own_server().start().manage("backup", folder, "--keep", "1").returncode == 0
    before = {path.name for path in folder.iterdir()}
    assert before > {*dated, *others}

    (folder / "duchess-unfinished-abc").mkdir()
    os.utime(folder / "duchess-unfinished-abc", (0, 0))
    assert server.manage("backup", folder, "--keep", "2").returncode == 0
    after = {path.name for path in folder.iterdir()}
    assert (before - after, len(after - before)) == ({dated[0]}, 1)
