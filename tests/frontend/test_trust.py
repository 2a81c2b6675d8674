"""Held results, reports and recovery codes, as a player meets them."""

import secrets

from playwright.sync_api import expect

from tests.support.clients import Client, running_race


def test_a_held_result_is_told_and_can_be_reported(window, server, ann):
    race_id = running_race(ann, bob := Client.guest(server.url, "Bob"), seed=None)
    for player in (ann, bob):
        player.play(race_id, ["r1-f", "stop"])
    hold = f"Game.objects.filter(race={race_id!r}, user={ann.id!r}).update(held='pace')"
    assert server.manage("shell", "-c", hold).returncode == 0
    window.page.goto(f"/races/{race_id}")
    expect(window.page.locator("#held-line")).to_contain_text("can gain no rating")
    expect(window.page.locator("#standings tr").first).to_contain_text("held")

    window.link("Report Ann").click()
    window.page.get_by_label("Cheating").check()
    window.page.get_by_label("What did you see?").fill("Too quick")
    window.button("Send the report").click()
    expect(window.page.locator("#sent")).to_contain_text("with the moderators")
    [report] = window.api("/me/export")["reports"]
    assert (report["user"], report["race"], report["note"]) == (ann.id, race_id, "Too quick")


def test_codes_from_registering_recover_a_renamed_account(window, open_window):
    page, name = window.page, secrets.token_hex(4)
    page.goto("/register?next=/settings")
    page.get_by_label("Name").fill(secrets.token_hex(4))
    page.get_by_label("Password").fill("a long enough phrase")
    window.button("Register").click()
    with page.expect_download() as download:
        window.link("Save as a file").click()
    code = download.value.path().read_text().splitlines()[1]
    expect(page.locator(".codes li").first).to_have_text(code)
    window.button("I have saved them").click()
    page.get_by_label("New name").fill(name)
    window.button("Rename me").click()
    expect(page.get_by_text("once in 30 days: next on")).to_be_visible()

    other = open_window()
    other.page.goto("/sign-in?next=/settings")
    other.link("Use a recovery code").click()
    other.page.get_by_label("Name").fill(name)
    other.page.get_by_label("Recovery code").fill(code.lower())
    other.page.get_by_label("New password").fill("short")
    other.button("Recover it").click()
    expect(other.page.get_by_role("alert").first).to_contain_text("too short")
    other.page.get_by_label("New password").fill("an even longer phrase")
    other.button("Recover it").click()
    expect(other.page.locator("#codes-left")).to_have_text("You have 7.")
    other.page.get_by_label("Password, to show it is you").fill("an even longer phrase")
    other.button("Make new codes").click()
    expect(other.page.locator(".codes li")).to_have_count(8)
    page.reload()
    expect(window.link("Sign in").first).to_be_visible()


def test_a_removed_name_is_not_shown_from_the_signed_replay(window, server, bob):
    race_id = running_race(rude := Client.guest(server.url, "Rudename"), bob)
    for player in (rude, bob):
        player.play(race_id, ["r1-f", "stop"])
    take = "from games.moderation.actions import remove_name; "
    take += f"remove_name(User.objects.get(pk={rude.id!r}), None, 'Rude.')"
    assert server.manage("shell", "-c", take).returncode == 0
    for page, place in [("", "#legend"), ("/replay", "#legend"), ("/replay/embed", "#screens")]:
        window.page.goto(f"/races/{race_id}{page}")
        expect(window.page.locator(place)).to_contain_text("Player #")
        expect(window.page.locator("main")).not_to_contain_text("Rudename")
