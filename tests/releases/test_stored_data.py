"""What users stored with a release opens whole."""

import json
import os
import shutil
from types import SimpleNamespace

import httpx
import pytest

from tests.support.clients import Client
from tests.support.lines import WIN
from tests.support.server import REAL_SETTINGS, Server, run_duchess
from tests.support.stores import create_database

pytestmark = pytest.mark.store

PASSWORD = "a long enough phrase"
# In place of the solver, which would take longer to compile than all the rest takes to run.
STOCK_POOL = f"""
import secrets
for _ in range(2):
    seed = secrets.token_hex(32)
    PooledDeal.objects.create(variant="duchess", difficulty="easy", seed=seed, line={WIN})
"""


def new_database():
    admin_url = os.environ.get("DATABASE_URL")
    return {"DATABASE_URL": create_database(admin_url)} if admin_url else {}


@pytest.fixture(scope="module")
def old(release, tmp_path_factory):
    """A site that the release has served, been used on, and backed up."""
    folder = tmp_path_factory.mktemp("release")
    server = Server(folder, env=new_database(), command=release.command).start()
    try:
        assert server.manage("shell", "-c", STOCK_POOL).returncode == 0
        made = release.run("fill_site.py", server.url, PASSWORD)
        assert server.manage("backup", folder / "backup.zip").returncode == 0
    finally:
        server.stop()
    return SimpleNamespace(**made, server=server, backup=folder / "backup.zip")


@pytest.fixture(scope="module", params=["upgraded", "restored"])
def site(request, old, tmp_path_factory):
    """That site on today's code."""
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "upgraded":
        shutil.copytree(old.server.folder / "data", folder / "data")
        server = Server(folder, env={"DATABASE_URL": old.server.env.get("DATABASE_URL", "")})
    else:
        server = Server(folder, env=new_database())
        assert server.manage("restore", old.backup).stderr == ""
    server.env |= REAL_SETTINGS
    server.start()
    yield SimpleNamespace(
        url=server.url,
        is_restored=request.param == "restored",
        **{name: Client(server.url, token) for name, token in old.tokens.items()},
    )
    server.stop()
    assert "Traceback" not in server.log, server.log


def as_released(today, then):
    """An answer without the fields that have been added since."""
    if isinstance(then, dict) and isinstance(today, dict):
        return {key: as_released(today[key], then[key]) for key in then}
    if isinstance(then, list) and len(then) == len(today):
        return list(map(as_released, today, then))
    return today


def test_everything_reads_as_it_did(old, site):
    for path, answer in old.answers.items():
        then = json.loads(json.dumps(answer).replace(old.url, site.url))
        today = site.ann.get(path)
        then.pop("server_time", None)
        if path.startswith("/series") and site.is_restored:  # its next round is dealt anew
            for series in (then, today):
                series["races"].pop()
                series["schedule"][-1].pop("race")
        assert as_released(today, then) == then, path


def test_replays_are_unchanged_and_still_verify(old, site):
    for race_id, text in old.replays.items():
        assert site.ann.send("GET", f"/races/{race_id}/replay").text == text
        assert run_duchess("verify", "-", "--keys", site.url, stdin=text.encode()).returncode == 0
    first_signed_today = site.ann.get(f"/races/{old.unfetched}/replay")
    assert list(first_signed_today) == list(json.loads(text))
    assert first_signed_today["signature"]["kid"] == json.loads(text)["signature"]["kid"]


def test_its_public_races_are_in_the_stream_of_replays(site):
    public = Client(site.url).get("/races?status=finished")["results"]
    streamed = [json.loads(line)["race"] for line in site.ann.send("GET", "/replays").iter_lines()]
    assert sorted(streamed) == sorted(race["id"] for race in public) != []


def test_the_cookie_passwords_and_tokens_still_sign_in(old, site):
    with httpx.Client(base_url=site.url, cookies=old.cookies) as browser:
        assert browser.get("/api/v1/me").json() == old.guest
        assert browser.post(
            "/api/v1/races", headers={"X-CSRFToken": old.cookies["csrftoken"]}
        ).is_success
    signed_in = Client(site.url).post("/tokens", {"name": "zoë", "password": PASSWORD})
    assert signed_in["user"] == site.reader.get("/me") == old.answers["/me"]
    assert site.reader.refusal("POST", "/races") == (403, "forbidden")


def test_the_running_race_is_played_to_a_verified_replay(old, site):
    with site.ann.socket(old.running) as socket:
        socket.play(["draw", "stop"], first=3)
    site.bob.play(old.running, ["stop"], first=2)
    replay = site.bob.get(f"/races/{old.running}/replay")
    assert [move for move, _ in replay["players"][0]["moves"]] == ["r2-f", "draw", "draw", "stop"]
    assert site.bob.post("/replays/verify", replay)["verified"]


def test_the_series_goes_on(old, site):
    second = site.ann.get(f"/series/{old.series}")["races"][1]
    for player in (site.ann, site.bob):
        player.post(f"/races/{second}/ready")
    site.ann.play(second, ["r1-f", "stop"])
    site.bob.play(second, ["stop"])
    assert [row["points"] for row in site.ann.get(f"/series/{old.series}")["standings"]] == [2, 0]


def test_an_offer_of_a_rematch_still_holds_its_seat_unless_its_seed_may_be_known(old, site):
    offer = site.bob.get(f"/races/{old.offer}")
    expected = ("cancelled", []) if site.is_restored else ("waiting", [site.bob.get("/me")["id"]])
    assert (offer["status"], offer["held_for"]) == expected
