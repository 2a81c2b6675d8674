"""A program written against a release keeps working."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from games.models import Race
from tests.support.clients import Client, running_race
from tests.support.contracts import breaking_changes, published
from tests.support.lines import SEED, WIN
from tests.support.server import run_duchess


def assert_verifies(release, replay, url):
    file = json.dumps(replay).encode()
    done = run_duchess("verify", "-", "--keys", url, stdin=file, command=release.command)
    assert (done.returncode, done.stdout[:8]) == (0, "Verified"), done.stderr


def test_its_client_plays_a_race_and_its_verifier_accepts_the_replays(release, server):
    for replay in release.run("play_race.py", server.url, SEED, *WIN):
        assert_verifies(release, replay, server.url)


def test_its_verifier_accepts_the_terms_that_replays_have_gained(release, patchable_server):
    ann = Client.guest(patchable_server)
    race_id = running_race(ann)
    Race.objects.update(interrupted_ms=5000, restored=True)
    ann.play(race_id, ["r1-f", "stop"])
    replay = ann.get(f"/races/{race_id}/replay")
    assert (replay["interrupted"], replay["restored"]) == (True, True)
    assert_verifies(release, replay, patchable_server)


@pytest.mark.parametrize("name", ["schemas/openapi.json", "schemas/asyncapi.json"])
def test_its_routes_and_messages_are_kept(release, name):
    promised = json.loads((release.source / "docs" / name).read_bytes())
    assert breaking_changes(promised, published(name)) == []


def test_its_seeds_deal_the_same_cards(release):
    promised = json.loads((release.source / "docs" / "vectors.json").read_bytes())
    assert promised == published("vectors.json")


def test_its_functions_arguments_and_flags_are_kept(release):
    root = Path(__file__).parents[2]
    script = root / "tests" / "releases" / "scripts" / "list_offered.py"
    today = json.loads(
        subprocess.check_output(
            [sys.executable, "-c", f"import sys; sys.path[:0] = ['sdk/src']\n{script.read_text()}"],
            cwd=root,
        )
    )
    promised = release.run(script.name)
    assert "duchess_client.Client.create_race" in promised
    assert promised.keys() - today.keys() == set()
    for name, arguments in promised.items():
        kept, added = today[name][: len(arguments)], today[name][len(arguments) :]
        assert kept == arguments, name
        assert not any(is_required for _, is_required in added), name


def test_its_environment_variables_are_kept_or_have_an_upgrade_step(release):
    root = Path(__file__).parents[2]
    documented = (release.source / "docs/settings.md").read_text()
    promised = set(re.findall(r"DUCHESS_[A-Z_]+", documented))
    still_read = "".join(path.read_text() for path in (root / "config").rglob("*.py"))
    still_read += (root / "docker-compose.yml").read_text()
    assert "DUCHESS_DATA_DIR" in promised
    for name in promised:
        assert name in still_read or name in (root / "CHANGELOG.md").read_text(), name
