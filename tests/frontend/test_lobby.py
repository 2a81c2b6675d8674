"""Before the start: nothing slides under the pointer, and nobody waits for nobody."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE
from tests.support.clients import Client
from tests.support.needs import eventually

PLACES = """() => Object.fromEntries([...document.querySelectorAll("main button[id]")]
    .filter(button => button.offsetParent)
    .map(button => [button.id, [button.offsetLeft, button.offsetTop, button.offsetWidth]]))"""


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_no_control_moves_as_players_come_and_get_ready(open_window, server, device):
    window = open_window(**device)
    race_id = window.open_race("Race a friend", seats=6)
    expect(window.button("Ready")).to_be_visible()
    before = window.page.evaluate(PLACES)
    window.button("Ready").dblclick(delay=150)
    expect(window.button("Not ready after all")).to_be_visible()
    for _ in range(5):
        Client.guest(server.url).post(f"/races/{race_id}/join")
    expect(window.page.locator("#roster .name")).to_have_count(6)
    assert window.page.evaluate(PLACES).items() >= before.items()
    assert window.api(f"/races/{race_id}")["players"][0]["ready"]


def test_the_second_click_of_a_double_one_plays_no_card(window, ann):
    race_id = window.race_against(ann)
    window.page.mouse.move(*window.point_on("r1"))
    window.page.mouse.down(click_count=2)
    window.page.mouse.up(click_count=2)
    window.play("r3-f")
    assert window.stored_game(race_id, 1)["board"]["foundations"][0] == ["JH"]


def test_cancelling_a_race_asks_first(window):
    race_id = window.open_race("Race a friend")
    for answer, status in [("Stay", "waiting"), ("Yes, leave", "cancelled")]:
        window.button("Leave").click()
        expect(window.page.get_by_role("dialog")).to_contain_text("cancels this race")
        window.button(answer).click()
        eventually(lambda status=status: window.api(f"/races/{race_id}")["status"] == status)


def test_a_host_need_not_play(window, ann, bob):
    page = window.page
    page.goto("/")
    page.get_by_text("Options", exact=True).click()
    page.get_by_label("I play too").uncheck()
    window.button("Race a friend").click()
    window.button("Join the race").click()
    window.button("Only host").click()
    expect(page.locator("#roster")).to_have_text("2 seats free")
    at = f"/races/{page.url.rsplit('/', 1)[1]}"
    for player, action in [(ann, "join"), (ann, "leave"), (bob, "join")]:
        player.post(f"{at}/{action}")
    window.button("Start now").click()
    expect(page.locator("#watch-progress li")).to_have_count(1)


def test_removal_from_a_lobby_is_announced(window, ann):
    race = ann.post("/races")
    window.page.goto(race["url"])
    window.button("Join the race").click()
    expect(window.button("Ready")).to_be_visible()
    ann.post(f"/races/{race['id']}/leave", {"user": window.api("/me")["id"]})
    expect(window.page.locator("#lobby-title")).to_have_text("The host removed you")


def test_readiness_survives_a_reload_and_lapses_once_the_browser_has_gone(open_window, line, ann):
    window = open_window(line.url)
    at = f"/races/{window.open_race('Race a friend')}"
    window.button("Ready").click()
    expect(window.button("Not ready after all")).to_be_visible()
    window.page.reload()
    expect(window.button("Not ready after all")).to_be_visible()
    line.cut()
    eventually(lambda: not ann.get(at)["players"][0]["ready"])
    ann.post(f"{at}/join")
    assert ann.post(f"{at}/ready")["status"] == "waiting"
    line.mend()
    expect(window.page.locator("#toast")).to_contain_text("no longer ready")


def test_a_rounds_result_has_ready_and_the_host_cannot_start_without_it(window, ann):
    page = window.page
    page.goto("/series")
    page.get_by_text("Options", exact=True).click()
    page.get_by_text("More", exact=True).click()
    page.get_by_label("Countdown").fill("0")
    window.button("Start a best of three").click()
    page.wait_for_url(re.compile("/series/"))
    at = f"/series/{page.url.rsplit('/', 1)[1]}"
    [first] = ann.post(f"{at}/join")["races"]
    expect(window.button("Start the round")).to_be_disabled()
    expect(page.locator("#start-ready")).to_be_hidden()
    ann.post(f"/races/{first}/ready")
    window.button("Start the round").click()
    window.stop()
    ann.play(first, ["stop"])
    window.button("Ready").click()
    expect(page.locator("#offer")).to_contain_text("1 of 2 ready")
    ann.post(f"/races/{(second := ann.get(at)['races'][1])}/ready")
    page.wait_for_url(f"**/races/{second}")


def test_a_number_as_a_seed_is_told_how_to_get_pysols_game(window):
    window.page.goto("/")
    window.page.get_by_text("Options", exact=True).click()
    for typed, note in [
        ("#00123", "type pysol:123"),
        ("12,345", "type pysol:12345"),
        ("ms7", "type pysol:7"),
    ]:
        window.page.get_by_label("Seed").fill(typed)
        expect(window.page.locator("#seed-note")).to_contain_text(note)
    window.page.get_by_label("Seed").fill("pysol:123")
    expect(window.page.locator("#seed-note")).to_be_empty()
