"""The recipes' way from a new site to a race and a restore, through their own Caddyfile."""

import shutil

from playwright.sync_api import expect

from tests.support import web
from tests.support.browser import PHONE
from tests.support.invitations import INVITED, invite
from tests.support.lines import WIN
from tests.support.proxies import caddy, https_url


def test_friends_race_over_https_and_a_restore_keeps_it_all(open_window, own_server, tmp_path):
    url, backups = https_url(), tmp_path / "backups"
    server = own_server(INVITED | {"DUCHESS_PUBLIC_URL": url, "DUCHESS_LIMITS": "on"}).start()
    with caddy(tmp_path / "caddy", url, server) as proxy:
        assert web.get(proxy.plain_url).headers["Location"].startswith("https://localhost")
        link = invite(server)
        ann, bob = (open_window(url, ignore_https_errors=True, **each) for each in ({}, PHONE))
        for window, name in ((ann, "Ann"), (bob, "Bob")):
            window.page.goto(link)
            window.field("Your name").fill(name)
            window.button("Come in").click()
        race_id = ann.open_race("Race a friend", countdown_s=1)
        bob.page.goto(ann.page.locator("#link").input_value())
        bob.button("Join the race").click()
        for window in (ann, bob):
            window.button("Ready").click()
        ann.at_the_board()
        ann.play_in_turn(race_id, WIN[:1])
        expect(bob.page.locator("#progress li", has_text="Ann").locator(".score")).to_have_text("1")
        for window in (bob, ann):
            window.stop()
        expect(ann.page.locator("#result-title")).to_have_text("You won!")

        backups.mkdir()
        assert server.manage("backup", backups, "--keep", "14").returncode == 0
        server.stop()
        shutil.rmtree(server.env["DUCHESS_DATA_DIR"])
        assert server.manage("restore", *backups.iterdir()).returncode == 0
        server.start()
        bob.page.goto(f"/races/{race_id}/replay")
        expect(bob.page.locator("#badge")).to_have_text("✓ Verified")
