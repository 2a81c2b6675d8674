"""`duchess doctor`, on sites with one fault each."""

import re
import shutil
from datetime import timedelta
from types import SimpleNamespace

import pytest

from config.doctor import checkup, machine, reach
from config.doctor.findings import Problem, Verdict
from games import clock
from games.models import Site
from tests.support.invitations import INVITED
from tests.support.ports import free_port
from tests.support.proxies import caddy, documented_location, https_url, nginx
from tests.support.server import run_duchess


def doctor(server, *arguments, **env):
    """Return the exit status, and each finding's verdict and text by its subject."""
    done = run_duchess("doctor", *arguments, env=server.env | env)
    assert "Traceback" not in done.stderr, done.stderr
    lines = re.findall(r"^(ok|note|PROBLEM) +(\S+) +(.*)", re.sub(r"\n +", " ", done.stdout), re.M)
    return done.returncode, {subject: f"{verdict}: {text}" for verdict, subject, text in lines}


def test_it_follows_a_site_from_its_first_start_to_good_health(own_server, tmp_path):
    url = https_url()
    server = own_server(INVITED | {"DUCHESS_PUBLIC_URL": url}).start()
    status, found = doctor(server)
    assert (status, found["Address"][:24]) == (1, "PROBLEM: Nothing answers")
    assert found["Backup"].startswith("PROBLEM: This site has no backup")
    assert server.manage("backup", tmp_path).returncode == 0

    with caddy(tmp_path / "caddy", url, server) as proxy:
        assert "`sudo caddy trust`" in doctor(server)[1]["HTTPS"]
        trusting = {"SSL_CERT_FILE": str(proxy.authority)}
        status, found = doctor(server, **trusting)
        assert (status, [*found]) == (
            0,
            ["Address", "HTTPS", "Site", "Websocket", "Clock", "Sign-up", "Disk", "Backup"],
        )

        laptop = {"DUCHESS_DATA_DIR": str(tmp_path / "laptop"), "DATABASE_URL": ""}
        status, found = doctor(server, f" {url}/races/abc ", **laptop, **trusting)
        assert (status, "were not checked" in found["Data"]) == (0, True)
        assert not list((tmp_path / "laptop").glob("*.sqlite3"))


@pytest.mark.parametrize(
    ("left_out", "env", "subject", "advice"),
    [
        ("Upgrade", {}, "Websocket", "pass on the headers Upgrade"),
        ("X-Forwarded-Proto", {}, "Site", "send the header X-Forwarded-Proto"),
        ("nothing", {"DUCHESS_TRUSTED_PROXIES": "192.0.2.1"}, "Site", "DUCHESS_TRUSTED_PROXIES"),
        ("nothing", {"DUCHESS_PUBLIC_URL": ""}, "Settings", "Set DUCHESS_PUBLIC_URL=https://"),
    ],
)
def test_it_names_a_proxys_fault(own_server, tmp_path, left_out, env, subject, advice):
    url = https_url()
    server = own_server({"DUCHESS_PUBLIC_URL": url} | env).start()
    lines = documented_location(server).splitlines()
    with nginx(
        tmp_path / "nginx", url, "".join(each for each in lines if left_out not in each)
    ) as proxy:
        trusting = {"SSL_CERT_FILE": str(proxy.authority)}
        status, found = doctor(server, url, **trusting)
        assert (status, advice in found[subject]) == (1, True), found
        server.stop()
        assert "cannot reach the server" in doctor(server, url, **trusting)[1]["Site"]


def test_it_notices_that_the_name_leads_to_another_site(own_server, server):
    ours = own_server({"DUCHESS_PUBLIC_URL": server.url}).start()
    assert doctor(ours)[1]["Data"].startswith("PROBLEM: Another server answers")


def test_it_says_that_a_site_is_still_open_though_its_settings_have_changed(server):
    assert doctor(server, server.url)[1]["Sign-up"].startswith("ok: It is open")
    assert doctor(server, server.url, **INVITED)[1]["Sign-up"].startswith("PROBLEM: It is open")


def test_a_closed_site_opens_only_when_told_to_even_after_a_restore(own_server, tmp_path):
    closed, restored = own_server(INVITED).start(), own_server(migrated=False)
    closed.manage("backup", tmp_path / "backup.zip")
    assert restored.manage("restore", tmp_path / "backup.zip").returncode == 0
    done = run_duchess("serve", "--port", "0", env=restored.env)
    assert (done.returncode, "DUCHESS_SIGN_UP is not set" in done.stderr) == (1, True)
    found = doctor(restored, restored.url)[1]
    assert "DUCHESS_SIGN_UP is not set" in found["Settings"]
    assert found["Backup"].startswith("ok")

    restored.env["DUCHESS_SIGN_UP"] = "open"
    restored.start().stop()
    del restored.env["DUCHESS_SIGN_UP"]
    assert doctor(restored.start(), restored.url)[1]["Sign-up"].startswith("ok: It is open")


@pytest.mark.parametrize("address", ["ftp://localhost", "two words", "localhost:99999"])
def test_an_address_that_is_none_is_refused(tmp_path, address):
    done = run_duchess("doctor", address, env={"DUCHESS_DATA_DIR": str(tmp_path)})
    assert (done.returncode, "must be like https://" in done.stderr) == (2, True)


def test_with_no_site_at_all_it_says_what_to_start(tmp_path):
    nowhere = SimpleNamespace(env={"DUCHESS_DATA_DIR": str(tmp_path)})
    assert "Start `duchess serve`" in doctor(nowhere, f"127.0.0.1:{free_port()}")[1]["Address"]


def test_a_clock_that_is_wrong_is_a_problem(server, monkeypatch):
    real = reach.time.time
    monkeypatch.setattr(reach, "time", SimpleNamespace(time=lambda: real() - 600))
    monkeypatch.setattr(machine, "stored_keys", list)
    [found] = [each for each in checkup.examine(server.url) if each.subject == "Clock"]
    assert found.verdict is Verdict.PROBLEM
    assert re.match(r"The site's is (59|60)\d s ahead", found.text)


def test_a_backup_is_overdue_after_a_missed_night(services):
    site = Site.objects.create(
        checked_at=clock.now(), backed_up_at=clock.now() - timedelta(hours=25)
    )
    assert machine.check_backup() == "The last one was 1 day, 1 hour ago."
    site.backed_up_at -= timedelta(days=1)
    site.save()
    with pytest.raises(Problem, match="2 days, 1 hour ago"):
        machine.check_backup()


def test_a_disk_needs_room_for_a_backup(db, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=500e6))
    with pytest.raises(Problem, match="Only 500 MB is free"):
        machine.check_disk()
