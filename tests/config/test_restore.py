"""What a restore makes of sealed deals and the operator's files, and the forms that it takes."""

import json
import shutil
import time
import zipfile
from types import SimpleNamespace

import pytest

from games.engine.deals import deal
from games.engine.game import GameState, UndoRule
from games.engine.variants import VARIANTS
from games.operations import progress
from games.operations.backup_files import DATABASE, BackupError, files_to_back_up, open_backup
from tests.support.clients import Client, in_a_while, play_contest, running_race
from tests.support.needs import eventually

OWN_FILES = {"blocked-words.txt": "ñoño\n", "terms.md": "# Terms", "notes/to do.txt": "Nothing"}


def caveats_of(race):
    return {each["code"] for each in race["caveats"]} - {"interrupted"}


def test_every_link_and_file_outlasts_a_restore(own_server, tmp_path):
    original, copy = own_server({"DUCHESS_POOL_SIZE": "2"}).start(), own_server()
    data, new_data = original.folder / "data", copy.folder / "data"
    (data / "notes").mkdir()
    for name, text in OWN_FILES.items():
        (data / name).write_text(text, "utf-8")
    (new_data / "terms.md").write_text("Newer")
    ann, bob = Client.guest(original.url), Client.guest(original.url)
    contest = {"closes_at": in_a_while(), "countdown_s": 0}
    unplayed, begun = ann.post("/contests", contest), ann.post("/contests", contest)
    played = play_contest(ann, begun["id"], ["stop"])
    running = running_race(ann, seed=None)
    hard = ann.post("/races", {"difficulty": "hard"})
    unbegun = {
        f"/races/{hard['id']}": hard,
        f"/contests/{unplayed['id']}": unplayed,
        **{
            f"/races/{race['id']}": race
            for race in (ann.post("/races"), ann.post("/races", {"scheduled_at": in_a_while()}))
        },
    }
    assert "Compressing" in original.manage("backup", tmp_path / "site.zip").stderr
    original.stop()
    done = copy.manage("restore", tmp_path / "site.zip")
    assert (done.returncode, "Loading the data" in done.stderr) == (0, True), done.stderr

    assert {name: (new_data / name).read_text("utf-8") for name in OWN_FILES} == OWN_FILES
    assert (new_data / "terms.md.before-restore-1").read_text() == "Newer"
    ann, bob = ann.via(copy.start().url), bob.via(copy.url)
    for path, made in unbegun.items():
        now = ann.get(path)
        assert now["status"] == made["status"]
        assert now["deal"]["commitment"] != made["deal"]["commitment"]
        assert now["deal"] | {"commitment": ""} == made["deal"] | {"commitment": ""}
    show = f"print(*Deal.objects.values_list('seed', 'line').get(pk={hard['deal']['id']!r}))"
    seed, line = copy.manage("shell", "-v", "0", "-c", show).stdout.split(" ", 1)
    game = GameState.start(deal(VARIANTS["duchess"], seed), UndoRule("full"))
    for move in json.loads(line.replace("'", '"')):
        game = game.play(move, 0)
    assert game.best == 52

    later = play_contest(bob, begun["id"], ["stop"])
    found = [caveats_of(ann.get(f"/races/{each}")) for each in (hard["id"], played, running, later)]
    assert found == [set(), set(), {"restored"}, {"restored"}]
    ann.play(running, ["stop"])
    verdict = ann.post("/replays/verify", ann.get(f"/races/{running}/replay"))
    assert (verdict["verified"], caveats_of(verdict)) == (True, {"restored"})


def zipped(path, members):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


@pytest.fixture
def backup(tmp_path):
    members = {DATABASE: b"data", "terms.md": b"terms"}
    (tmp_path / "scratch").mkdir()
    return SimpleNamespace(members=members, file=zipped(tmp_path / "backup.zip", members))


@pytest.mark.parametrize("prefix", ["", "My backup/", "My backup\\", "a/b/"])
@pytest.mark.parametrize("form", ["zip", "folder", "zip in a zip"])
def test_a_backup_is_found_however_it_was_repacked(backup, tmp_path, prefix, form):
    members = {"backup.zip": backup.file.read_bytes()} if form == "zip in a zip" else backup.members
    members = {prefix + name: content for name, content in members.items()}
    litter = {f"__MACOSX/._{DATABASE}": b"", f"{prefix}.DS_Store": b""}
    source = zipped(tmp_path / "again.zip", members | litter)
    if form == "folder":
        source = zipped(source, {name.replace("\\", "/"): each for name, each in members.items()})
        shutil.unpack_archive(source, source := tmp_path / "unzipped")
    folder, database = open_backup(source, tmp_path / "scratch")
    assert (database.parent.name, database.read_bytes()) == ("scratch", b"data")
    assert [path.name for path in files_to_back_up(folder)] == ["terms.md"]
    assert form != "folder" or (folder / DATABASE).exists()


@pytest.mark.parametrize(
    ("names", "words"), [([], "has no"), ([f"a/{DATABASE}", f"b/{DATABASE}"], "holds 2 backups")]
)
def test_a_zip_with_no_backup_or_several_is_refused(backup, tmp_path, names, words):
    with pytest.raises(BackupError, match=words):
        open_backup(zipped(tmp_path / "x.zip", dict.fromkeys(names, b"")), tmp_path / "scratch")


def test_a_backup_does_not_hold_earlier_ones(backup, tmp_path):
    shutil.unpack_archive(backup.file, tmp_path / "unzipped")
    for name in ("robots.txt", "startup.lock", f"{DATABASE}-wal"):
        (tmp_path / name).touch()
    assert [path.name for path in files_to_back_up(tmp_path)] == ["robots.txt"]


def test_a_copy_of_a_data_directory_restores_with_its_latest_changes(own_server):
    original, copy = own_server({"DATABASE_URL": ""}).start(), own_server()
    ann = Client.guest(original.url)
    original.kill()
    assert copy.manage("restore", original.folder / "data").returncode == 0
    assert ann.via(copy.start().url).get("/me") == ann.user


def test_a_long_stage_is_reported_on_until_it_ends(capsys, monkeypatch):
    monkeypatch.setattr(progress, "REPORT_EVERY_S", 0.01)
    with progress.stage("Loading") as stage:
        assert capsys.readouterr().err.startswith("Loading...\n")
        stage.detail = "5 of 9 rows"
        eventually(lambda: "  5 of 9 rows (0:" in capsys.readouterr().err)
    capsys.readouterr()
    time.sleep(0.05)
    assert capsys.readouterr().err == ""
