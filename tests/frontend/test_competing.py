"""Quick matches, rematches, ghosts, the daily deal and series, in real windows."""

import re
import secrets

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.clients import Client
from tests.support.lines import SEED, WIN
from tests.support.needs import eventually


def play_out(winner, loser):
    race_id = winner.at_the_board()
    assert loser.at_the_board() == race_id
    winner.page.mouse.click(*winner.point_on("r1"))
    for window in (winner, loser):
        window.stop()
    expect(winner.page.locator("#result-title")).to_have_text("You won!")
    return race_id


def test_two_strangers_meet_by_one_button_and_then_rematch(open_window):
    ann, bob = open_window(), open_window(**PHONE)
    for window in (ann, bob):
        window.page.goto("/")
        window.page.get_by_role("link", name="Quick match", exact=True).click()
    for window in (ann, bob):
        expect(window.page.locator("#terms")).to_contain_text("not rated")
        expect(window.button("Start now")).to_be_hidden()
        window.button("Ready").click()
    first = play_out(ann, bob)

    ann.button("Rematch").click()
    expect(ann.page.locator("#lobby-score")).to_contain_text("you 1")
    expect(ann.page.locator("#terms")).to_contain_text("not rated")
    expect(bob.page.locator("#offer")).to_contain_text("wants a rematch")
    bob.button("Accept the rematch").click()
    assert play_out(bob, ann) != first
    expect(bob.page.locator("#score-line")).to_have_text(re.compile(r"Wins so far: .* 1, .* 1"))


def test_a_player_who_is_stood_up_goes_back_to_waiting_and_is_offered_a_bot(window, ann):
    window.page.goto("/quick")
    race_id = eventually(lambda: ann.post("/queue")["race"])
    expect(window.page.locator("#lobby-title")).to_have_text("Opponent found")
    ann.post(f"/races/{race_id}/leave")
    expect(window.page.locator("#news")).to_contain_text("keep your place")
    expect(window.button("Race a bot")).to_be_hidden()
    window.button("Race a bot").click()
    expect(window.page.locator("#roster")).to_contain_text("level 2")


def test_a_player_who_left_a_match_is_told_that_they_sit_out(window, ann):
    window.page.goto("/quick")
    eventually(lambda: ann.post("/queue")["race"])
    window.button("Leave").click()
    window.page.get_by_role("link", name="Quick match", exact=True).click()
    expect(window.page.locator("#news")).to_contain_text("sit out")
    expect(window.page.locator("#waited")).to_contain_text("Back in")
    window.page.get_by_role("link", name="Stop looking").click()
    window.page.wait_for_load_state("networkidle")


def test_leaving_the_page_leaves_the_queue(window, bob):
    with window.page.expect_websocket() as opened:
        window.page.goto("/quick")
    opened.value.wait_for_event("framereceived", lambda frame: '"type":"queue"' in frame)
    window.page.get_by_role("link", name="Stop looking").click()
    window.page.wait_for_load_state("networkidle")
    assert bob.post("/queue")["race"] is None
    bob.call("DELETE", "/queue")


def test_a_link_to_a_ghost_shows_no_card_first_and_the_ghost_keeps_its_pace(open_window):
    ann, bob = open_window(), open_window()
    race_id = ann.solo()
    ann.page.wait_for_timeout(3000)
    ann.send_moves(race_id, [*WIN[:30], "stop"])

    bob.page.goto(f"/challenge/{race_id}/{ann.api('/me')['id']}")
    expect(bob.page.locator(".figure")).to_contain_text("6 of 52 cards")
    assert SEED not in bob.page.content()
    expect(bob.page.locator("[data-card]")).to_have_count(0)
    bob.button("Race the ghost").click()
    ghost = bob.page.locator("#progress li", has_text="ghost").locator(".score")
    expect(ghost).to_have_text("0")
    expect(ghost).to_have_text("stopped · 6")
    expect(bob.button("Hint")).to_be_hidden()
    bob.stop()
    expect(bob.page.locator("#result-title")).to_have_text("The ghost won")


def test_a_guest_plays_the_daily_shares_it_and_registers_to_be_listed(open_window):
    window = open_window(permissions=["clipboard-read", "clipboard-write"])
    page, name = window.page, f"<b>{secrets.token_hex(3)}"
    page.goto("/daily")
    window.button("Play").click()
    window.send_moves(window.at_the_board(), ["r1-f", "stop"])
    page.get_by_role("link", name="See the table and share").click()
    expect(window.button("Play")).to_be_hidden()
    window.button("Share my result").click()
    expect(page.locator("#toast")).to_have_text("Copied.")
    assert "1 of 52 cards" in page.evaluate("navigator.clipboard.readText()")

    page.get_by_role("link", name="Register").click()
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill("a long enough phrase")
    window.button("Register").click()
    window.button("I have saved them").click()
    page.locator(".standings").get_by_role("link", name=name).click()
    expect(page.locator("h1")).to_have_text(name)
    expect(page.locator(".figures div", has_text="streak")).to_contain_text("1")


def test_a_best_of_three_by_one_link(open_window):
    ann, bob = open_window(), open_window(**PHONE)
    ann.page.goto("/series")
    ann.page.get_by_text("Options", exact=True).click()
    ann.page.get_by_text("More", exact=True).click()
    ann.page.get_by_label("Countdown").fill("1")
    ann.button("Start a best of three").click()
    bob.page.goto(ann.page.locator("#link").input_value())
    bob.page.get_by_label("Your name").fill("Bob")
    bob.button("Join the series").click()
    for number in (1, 2):
        for window in (ann, bob):
            expect(window.page.locator("#stage")).to_have_text(f"Round {number} of 3")
            window.button("Ready").click()
        play_out(bob, ann)
        for window in (ann, bob):
            window.page.locator("#to-series").click()
    expect(ann.page.locator("#news")).to_have_text("\u2068Bob\u2069 wins, with 2 points.")
    with ann.page.expect_download() as download:
        ann.page.get_by_role("link", name="Download CSV").click()
    assert '"Bob",1,2,2,1,1,"guest"' in download.value.path().read_text("utf-8-sig")


def test_a_player_still_on_the_last_result_is_taken_into_the_next_round(window, ann):
    made = ann.post("/series", {"rounds": 2, "countdown_s": 0})
    window.page.goto(made["url"])
    window.button("Join the series").click()
    expect(window.button("Ready")).to_be_visible()
    ann.post(f"/races/{made['races'][0]}/start")
    ann.play(window.at_the_board(), ["stop"])
    window.stop()
    expect(window.page.locator("#offer")).to_contain_text("Round 2 is waiting")
    second = ann.get(f"/series/{made['id']}")["races"][1]
    ann.post(f"/races/{second}/start")
    window.page.wait_for_url(f"**/races/{second}")


def test_a_host_runs_a_club_night_without_playing(window, server):
    page = window.page
    page.goto("/series")
    page.get_by_label("I play too").uncheck()
    page.get_by_text("Options", exact=True).click()
    page.get_by_text("More", exact=True).click()
    page.get_by_label("Countdown").fill("0")
    page.get_by_label("Name").fill("Friday <i>club")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Friday <i>club")
    path = f"/series/{page.url.rsplit('/', 1)[1]}"
    ann, bob, absent, late = (Client.guest(server.url, name) for name in ("Ann", "Bob", "Cy", "Di"))
    for player in (ann, bob, absent):
        [race_id] = player.post(f"{path}/join")["races"]
    for player in (ann, bob):
        player.post(f"/races/{race_id}/ready")
    window.button("Start without the 1 not ready").click()
    expect(page.locator("#progress li")).to_have_count(2)
    late.post(f"{path}/join")
    window.button("Admit Di").click()
    ann.play(race_id, ["r1-f", "stop"])
    bob.play(race_id, ["stop"])

    points = page.locator("#standings .total")
    expect(points).to_have_text(["2", "1", "0", "0"])
    window.button("Remove Cy").click()
    window.button("Remove").click()
    window.button("Void Round 1").click()
    window.button("Void it").click()
    expect(points).to_have_text(["0", "0", "0"])
    expect(page.locator("#stage")).to_have_text("Round 2 of 5")
    window.button("Let back in Cy").click()
    expect(points).to_have_count(4)


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/players/none", 404),
        ("/series/none", 404),
        ("/challenge/none/none", 404),
        ("/daily?day=soon", 400),
        ("/leaderboard?cursor=x", 400),
    ],
)
def test_a_bad_address_gets_a_page_that_says_why(window, path, status):
    assert window.page.goto(path).status == status
    expect(window.page.get_by_role("link", name="Go to the home page")).to_be_visible()
