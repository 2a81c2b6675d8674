"""A player who is ready and goes elsewhere is either taken to the start, or no longer ready."""

import re

from playwright.sync_api import expect

from tests.support.needs import eventually


def test_one_who_offers_a_rematch_and_presses_back_is_taken_to_it(window, ann):
    first = window.race_against(ann)
    ann.play(first, ["stop"])
    window.stop()
    window.page.locator("#rematch").click()
    expect(window.button("Not ready after all")).to_be_visible()
    window.page.go_back()
    expect(window.page.locator("#offer")).to_contain_text("will be taken there")
    rematch = ann.post(f"/races/{first}/rematch")["id"]
    ann.post(f"/races/{rematch}/ready")
    expect(window.page).to_have_url(re.compile(rematch))
    window.at_the_board()
    window.page.goto(f"/races/{first}")
    expect(window.page.locator("#offer")).to_contain_text("its clock is running")


def test_a_players_own_overlay_does_not_keep_them_ready(window, ann):
    race_id = ann.post("/races", {"public": True})["id"]
    window.page.goto(f"/races/{race_id}")
    window.button("Join the race").click()
    window.button("Ready").click()
    expect(window.button("Not ready after all")).to_be_visible()
    window.page.goto(f"/overlay/{window.api('/me')['id']}")
    expect(window.page.locator("#stage")).to_have_text("In the lobby")
    eventually(lambda: not ann.get(f"/races/{race_id}")["players"][1]["ready"])
    ann.post(f"/races/{race_id}/start")
    expect(window.page.locator("#stage")).to_have_text("Racing")
