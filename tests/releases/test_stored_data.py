"""What users stored with a release opens whole."""

import json
import os
import shutil
from types import SimpleNamespace

import pytest

from tests.support import web
from tests.support.clients import Client, play_contest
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
MODERATE = """
from datetime import timedelta
from django.utils import timezone
from games.moderation import actions, audit, bans
cat, dan, rude, banned = (User.objects.get(pk=each) for each in {ids})
actions.warn(cat, dan, "Already read")
audit.mark_read(cat, [cat.sanctions.get().pk])
actions.warn(cat, dan, "Not yet read")
actions.take_name(rude, dan, "Rude")
bans.ban(banned, dan, "Spam", 3)
Challenge.objects.filter(status="open").update(expires_at=timezone.now() + timedelta(1))
"""


def new_database():
    admin_url = os.environ.get("DATABASE_URL")
    return {"DATABASE_URL": create_database(admin_url)} if admin_url else {}


def fill_since_1_1(release, server):
    """Add contests, challenges, apps, recovery codes and sanctions, if the release has them."""
    if release.commit == "14a8dfb":
        return None
    made = SimpleNamespace(**release.run("fill_site_1_1.py", server.url, PASSWORD))
    script = MODERATE.format(ids=[user["id"] for user in made.users.values()])
    done = server.manage("shell", "-c", script)
    assert done.returncode == 0, done.stderr
    paths = {
        "cat": [
            *("/me", "/me/notices", "/me/allowed-apps", "/me/tokens", "/me/blocks"),
            *(f"/challenges/{each}" for each in (made.declined, made.offered)),
            *(f"/contests/{made.finished_contest}{part}" for part in ("", "/runs", "/replay")),
            f"/contests/{made.begun_contest}",
        ],
        "dan": ["/me/apps"],
        "rude": ["/me", "/me/notices"],
    }
    made.answers = {
        (who, path): web.get(
            f"{server.url}/api/v1{path}", headers=Client(server.url, made.tokens[who]).headers
        )
        .raise_for_status()
        .json()
        for who in paths
        for path in paths[who]
    }
    return made


@pytest.fixture(scope="module")
def old(release, tmp_path_factory):
    """A site that the release has served, been used on, and backed up."""
    folder = tmp_path_factory.mktemp("release")
    server = Server(folder, env=new_database(), command=release.command).start()
    try:
        assert server.manage("shell", "-c", STOCK_POOL).returncode == 0
        made = release.run("fill_site.py", server.url, PASSWORD)
        made["since_1_1"] = fill_since_1_1(release, server)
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
        assert server.manage("restore", old.backup).returncode == 0
    server.env |= REAL_SETTINGS
    server.start()
    yield SimpleNamespace(
        url=server.url,
        server=server,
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


def assert_reads_as(answer, client, path, old):
    then = json.loads(json.dumps(answer).replace(old.url, client.url))
    then.pop("server_time", None)
    today = client.get(path)
    if then.get("status") == "running" and today.get("interrupted"):
        # It gains time and a caveat for the while that the site was down.
        assert today["ends_at"] > then.pop("ends_at")
        assert today["version"] > then.pop("version")
        assert "interrupted" in [each["code"] for each in today["caveats"]]
        then.pop("caveats", None)
    assert as_released(today, then) == then, path


def test_everything_reads_as_it_did(old, site):
    for path, answer in old.answers.items():
        assert_reads_as(answer, site.ann, path, old)


def test_an_upgrade_says_that_it_is_under_way(site):
    assert ("Upgrading the database" in site.server.log) != site.is_restored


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
    with web.Client(base_url=site.url, cookies=old.cookies) as browser:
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


def test_an_offer_of_a_rematch_still_holds_its_seat(old, site):
    offer = site.bob.get(f"/races/{old.offer}")
    assert (offer["status"], offer["held_for"]) == ("waiting", [site.bob.get("/me")["id"]])


@pytest.fixture
def newer(old, site):
    """What `fill_since_1_1` made, with a client on today's site for each of its users."""
    if not old.since_1_1:
        pytest.skip("Version 1.0 had no such data.")
    clients = {who: Client(site.url, token) for who, token in old.since_1_1.tokens.items()}
    return SimpleNamespace(**vars(old.since_1_1), **clients)


def test_contests_challenges_apps_and_notices_read_as_they_did(old, newer):
    for (who, path), answer in newer.answers.items():
        assert_reads_as(answer, getattr(newer, who), path, old)
    replay = newer.cat.get(f"/contests/{newer.finished_contest}/replay")
    assert newer.cat.post("/replays/verify", replay)["verified"]


def test_only_the_unread_notice_is_shown(site, newer):
    with web.Client(base_url=site.url, follow_redirects=True) as browser:
        browser.get("/sign-in")
        form = {"name": newer.users["cat"]["name"], "password": PASSWORD}
        form["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
        browser.post("/sign-in", data=form)
        notices = browser.get("/api/v1/me/notices").json()["results"]
    is_read = {
        each["message"].rpartition("Reason: ")[2].rstrip("."): each["read"] for each in notices
    }
    assert (is_read["Not yet read"], is_read["Already read"]) == (False, True)


def test_the_contest_and_the_challenge_go_on(newer):
    play_contest(newer.dan, newer.begun_contest, ["stop"])
    entries = newer.dan.get(f"/contests/{newer.begun_contest}")["entries"]
    assert [entry["place"] for entry in entries] == [1, 2]
    assert newer.dan.post(f"/challenges/{newer.offered}/accept")["status"] == "accepted"


def test_an_apps_tokens_and_an_overlays_key_still_work(site, newer):
    assert Client(site.url, newer.app_tokens["access_token"]).get("/me") == newer.users["cat"]
    form = {"grant_type": "refresh_token", "refresh_token": newer.app_tokens["refresh_token"]}
    fresh = web.post(f"{site.url}/oauth/token", data=form | {"client_id": newer.app}).json()
    assert Client(site.url, fresh["access_token"]).post("/races")
    with Client(site.url).events(f"overlay:{newer.overlay_key}") as overlay:
        assert overlay.until("race")


def test_a_ban_a_removed_name_and_recovery_codes_still_hold(site, newer):
    anyone = Client(site.url)
    refused = anyone.send("POST", "/tokens", {"name": "Banned", "password": PASSWORD})
    assert (refused.status_code, "Spam" in refused.json()["detail"]) == (403, True)
    assert not anyone.send("POST", "/users", {"name": "Rude", "password": PASSWORD}).is_success
    assert not newer.rude.send("PATCH", "/me", {"name": "Rude"}).is_success
    body = {"name": "Rude", "code": newer.recovery_codes[0], "new_password": f"{PASSWORD}!"}
    assert anyone.post("/recover", body)["user"] == newer.answers["rude", "/me"]
