"""One tap to a game, the celebration of a win, puzzles, and what a result offers next."""

import re

import pytest
from playwright.sync_api import expect

from games.training.puzzles.shipped import shipped_puzzles
from tests.support.browser import PHONE, PILE_KEYS, WITH_MOTION
from tests.support.clients import Client
from tests.support.lines import UP_TO_THE_SWEEP

PUZZLE_ID, PUZZLE = next(item for item in shipped_puzzles().items() if item[1]["key_moves"] == 3)
PUZZLE_PAGE = f"/puzzles/{PUZZLE_ID}"


def tile(window, name):
    return window.page.locator(".tile:visible", has_text=name)


def test_a_newcomer_climbs_the_first_rung_with_no_lobby(open_window):
    window = open_window(**PHONE)
    page = window.page
    page.goto("/")
    expect(window.link("Play a one-minute guided deal")).to_be_in_viewport()
    expect(window.button("Race a friend")).to_be_in_viewport()
    tile(window, "Page").dblclick()
    race_id = window.at_the_board()
    assert len(window.api(f"/races?player={window.api('/me')['id']}")["results"]) == 1
    expect(page.locator("#progress .face-1")).to_be_visible()
    expect(page.locator("#progress .ping").first).to_be_empty()
    page.goto("/")
    tile(window, "Back to my game").click()
    assert window.at_the_board() == race_id
    window.stop()
    window.button("Skip to the result").click()
    expect(page.locator(".milestones:visible")).to_contain_text("Your practice rating is now")
    expect(tile(window, "A puzzle")).to_be_visible()


@pytest.mark.parametrize("motion", [{}, WITH_MOTION], ids=["calm", "with motion"])
def test_a_winner_keeps_their_board_until_they_move_on(open_window, motion):
    window = open_window(**motion)
    page, race_id = window.page, window.open_race("Race a bot", countdown_s=0)
    window.at_the_board()
    window.send_moves(race_id, UP_TO_THE_SWEEP)
    expect(page.locator("#victory-title")).to_have_text("You won!")
    expect(page.locator("#victory-title")).to_be_focused()
    assert page.evaluate("document.getAnimations().length > 0") == bool(motion)
    window.settle()
    expect(page.locator("#board.celebrating [data-card]:visible")).to_have_count(52)
    expect(page.locator("#result")).to_be_hidden()
    expect(tile(window, "A puzzle")).to_be_visible()
    window.button("See the result").click()
    expect(page.locator("#standings tr")).to_have_count(2)
    expect(page.locator("#chart svg")).to_be_visible()


def test_the_main_button_of_a_win_starts_the_next_game(window):
    race_id = window.solo()
    expect(window.page.locator("#progress .counts")).to_be_hidden()
    window.send_moves(race_id, UP_TO_THE_SWEEP)
    window.page.locator("#victory-again").click()
    assert window.at_the_board() != race_id


def test_an_untimed_game_has_no_clock_and_is_found_again(window):
    race_id = window.open_race("Play with no clock")
    window.at_the_board()
    window.play("r3-f")
    expect(window.page.locator("#prompt")).to_contain_text("No clock. This game is kept until")
    expect(window.page.locator("#clock")).to_be_hidden()
    window.page.goto("/")
    tile(window, "It is as you left it.").click()
    window.page.wait_for_url(f"/races/{race_id}")
    window.stop()
    expect(window.page.locator("#result-line")).to_have_text("1 card, with no clock.")
    expect(tile(window, "A puzzle")).to_be_visible()
    window.button("Play again").click()
    assert window.at_the_board() != race_id


def press(window, move):
    source, _, target = move.partition("-")
    if move == "redeal":
        window.page.wait_for_timeout(800)
    with window.page.expect_response(re.compile("/attempts")):
        for key in [f"Shift+{PILE_KEYS[source]}", PILE_KEYS[target]] if target else ["d"]:
            window.page.keyboard.press(key)


def test_a_puzzle_is_failed_explained_and_then_solved_by_keyboard(window):
    page, words = window.page, window.page.locator("#words")
    page.goto(PUZZLE_PAGE)
    puzzle = window.api(PUZZLE_PAGE)
    expect(page.locator("[data-chip]")).to_have_count(len(puzzle["stock"] + puzzle["waste"]))
    press(window, PUZZLE["trap"])
    expect(words).to_contain_text(
        re.compile(r"No win is left after .* buried\. Your puzzle rating")
    )
    expect(page.locator(".needed").first).to_be_attached()
    expect(window.button("Start again")).to_be_focused()
    page.keyboard.press("Enter")
    expect(words).to_contain_text("There is a win from here")
    first, *others = PUZZLE["line"].split()[:3]
    press(window, first)
    expect(words).to_contain_text("Keep going")
    page.keyboard.press("u")
    expect(words).to_contain_text("There is a win from here")
    for move in (first, *others):
        press(window, move)
    expect(words).to_have_text("Solved! The rest is easy.")
    expect(page.locator(".celebrating [data-card]")).to_have_count(52)
    page.keyboard.press("Enter")
    page.wait_for_url(lambda url: "/puzzles/" in url and not url.endswith(PUZZLE_PAGE))


def test_the_win_of_a_failed_puzzle_can_be_watched(window):
    window.page.goto(PUZZLE_PAGE)
    expect(window.pile("t1")).to_be_visible()
    window.play(PUZZLE["trap"])
    window.button("Show the win").click()
    expect(window.page.locator("#words")).to_contain_text("keeps the win.")
    expect(window.page.locator(".celebrating [data-card]")).to_have_count(52)
    window.button("Start again").click()
    expect(window.page.locator(".celebrating")).to_have_count(0)


def test_the_daily_deal_is_reviewed_at_once_and_a_past_day_is_played_late(window):
    page = window.page
    page.goto("/")
    tile(window, "Today’s deal").click()
    window.send_moves(window.at_the_board(), ["r1-f", "stop"])
    expect(page.locator("#own-costliest")).to_contain_text("cost you", timeout=90_000)
    expect(page.locator(".milestones:visible")).to_contain_text("Your streak is 1 day.")
    window.link("See the table and share").click()
    window.link("‹ Month before").click()
    page.locator(".calendar a").nth(20).click()
    window.button("Play it late").click()
    window.send_moves(window.at_the_board(), ["r1-f", "stop"])
    window.link("Back to the calendar").click()
    expect(page.locator(".calendar .late")).to_have_count(1)


def test_the_card_back_and_the_table_are_remembered(window):
    window.page.goto("/settings")
    window.field("Card backs").select_option("stars")
    window.page.locator("[data-choice=cloth]").select_option("wine")
    window.solo()
    expect(window.page.locator("#board .back")).to_have_css("background-image", re.compile("stars"))
    expect(window.page.locator("#table")).to_have_css("background-image", re.compile("damask"))
    assert window.point_on("stock")[1] == pytest.approx(window.point_on("t4")[1], abs=2)


def test_someone_elses_result_offers_them_nothing(window, server):
    ann = Client.guest(server.url)
    race_id = ann.post("/races", {"seats": 1})["id"]
    window.solo()
    assert window.page.request.get(f"/races/{race_id}/next-steps").status == 403
