"""Moves outlive a lost connection and a reload, and no game ends unannounced."""

import re

import pytest
from playwright.sync_api import Error, expect

from tests.support.clients import Client
from tests.support.lines import WIN

STAY_OFFLINE = """() => {
    window.Real = WebSocket;
    WebSocket = class extends Real { constructor(url) { super(url); this.close(); } };
}"""


def go_offline(window, line):
    line.cut()
    expect(window.page.locator("#offline")).to_contain_text("Your moves are kept")


@pytest.mark.parametrize("how", ["reload", "closed tab", "second tab"])
def test_offline_moves_are_sent_once_by_whichever_page_comes_next(open_window, line, how):
    window = open_window(line.url)
    race_id = window.solo()
    go_offline(window, line)
    for move in ("r3-f", "r1-t2", "draw"):
        window.play(move)
    window.pile("r1").click()  # a tap that must wait for the server, and a draw behind it
    window.play("draw")

    if how == "reload":
        with window.page.expect_event("domcontentloaded"), pytest.raises(Error):
            window.page.reload()
    else:
        if how == "closed tab":
            window.page.close()
        else:
            window.page.evaluate(STAY_OFFLINE)
        first, window.page = window.page, window.context.new_page()
    line.mend()
    window.page.goto(f"/races/{race_id}")
    assert window.stored_game(race_id, 5)["board"]["waste_count"] == 2
    if how == "second tab":
        first.evaluate("WebSocket = Real; dispatchEvent(new Event('online'))")
        expect(first.locator("#offline")).to_be_hidden()
        expect(first.locator('[data-pile="w"] [data-card]')).to_have_count(2)
        first.keyboard.press("u")
        assert window.stored_game(race_id, 6)["board"]["waste_count"] == 1
    window.page.wait_for_function("() => !localStorage.length")


@pytest.mark.parametrize(
    ("elsewhere", "where", "words"),
    [
        (["r1-f"], "#toast", "2 moves made here no longer fit"),
        (["stop"], "#ending-line", "did not reach the server in time"),
    ],
)
def test_kept_moves_that_no_longer_fit_are_owned_up_to(open_window, line, elsewhere, where, words):
    window, other = open_window(line.url), open_window()
    race_id = window.solo()
    go_offline(window, line)
    for move in ("r3-f", "draw"):
        window.play(move)
    window.page.goto("about:blank")
    other.context.add_cookies(window.context.cookies())
    other.send_moves(race_id, elsewhere)
    line.mend()
    window.page.goto(f"/races/{race_id}")
    expect(window.page.locator(where)).to_contain_text(words)
    window.stored_game(race_id, 1)


def open_second_tab(window):
    """Return the first tab's page. The window acts on the second from now on."""
    first, window.page = window.page, window.context.new_page()
    window.root = window.page
    window.page.goto(first.url)
    window.at_the_board()
    return first


def test_a_tab_that_was_open_all_along_shows_and_sends_a_closed_tabs_moves(open_window, line):
    window = open_window(line.url)
    race_id = window.solo()
    other = open_second_tab(window)
    go_offline(window, line)
    for move in ("r3-f", "r1-t2", "draw"):
        window.play(move)
    window.pile("r1").click()  # a tap that must wait for the server, and a draw behind it
    window.play("draw")
    expect(window.page.locator("#offline")).to_contain_text("5 to send")
    window.page.close()
    window.page = window.root = other
    expect(window.pile("w").locator(".card")).to_have_count(1)
    line.mend()
    window.stored_game(race_id, 5)
    window.play("draw")
    assert window.stored_game(race_id, 6)["board"]["waste_count"] == 3
    other.wait_for_function("() => !localStorage.length")


def test_offline_moves_made_in_two_tabs_by_turns_are_each_sent_once(open_window, line):
    window = open_window(line.url)
    race_id = window.solo()
    other = open_second_tab(window)
    go_offline(window, line)
    for count, move in enumerate(["r3-f", "r1-t2", "draw"], 1):
        window.play(move)
        window.page, window.root, other = other, other, window.page
        expect(window.page.locator("#offline")).to_contain_text(f"{count} to send")
    line.mend()
    for page in (window.page, other):
        expect(page.locator('[data-pile="w"] [data-card]')).to_have_count(1)
        expect(page.locator("#toast")).to_be_empty()
    window.stored_game(race_id, 3)


def test_offline_a_draw_that_cannot_be_undone_never_covers_an_unseen_card(open_window, line):
    window = open_window(line.url)
    race_id = window.solo(undo="safe")
    window.play("r3-f")
    window.stored_game(race_id, 1)
    go_offline(window, line)
    for _ in range(6):
        window.play("draw")
    expect(window.page.locator("#toast")).to_contain_text("once the last card has turned")
    expect(window.page.locator("#offline")).to_contain_text("1 to send")
    line.mend()
    expect(window.pile("w").locator("[data-card]")).to_have_count(1)
    window.stored_game(race_id, 2)


def test_the_clock_shows_the_idle_limit_once_it_applies(window, ann):
    page, race_id = window.page, window.race_against(ann, idle_s=10)
    expect(page.locator("#time-left")).to_have_text(re.compile(r"1[45]:\d\d left"))
    ann.play(race_id, ["stop"])
    expect(page.locator("#prompt")).to_have_text("Keep moving: 10 sec with no move ends the race.")
    expect(page.locator("#time-left")).to_have_text(re.compile(r"0:0[5-7] left"))
    window.play(WIN[0])
    expect(page.locator("#time-left")).to_have_text(re.compile(r"0:(10|09|08) left"))
    expect(page.locator("#ending-line")).to_contain_text("nobody moved for 10 sec")


def test_an_opponents_new_name_shows_during_the_race(window, ann):
    race_id = window.race_against(ann)
    ann.play(race_id, ["r1-f"])
    ann.call("PATCH", "/me", {"name": "Annabel"})
    ann.play(race_id, ["draw"], first=2)
    expect(window.page.locator("#progress bdi")).to_have_text(["Annabel"])


@pytest.mark.parametrize(
    ("action", "prompt", "title"),
    [
        ("void", "voided this round", "This round is void"),
        ("leave", "removed you", "The host removed you"),
    ],
)
def test_a_player_is_told_at_once_what_the_host_did(window, server, ann, action, prompt, title):
    made = ann.post("/series", {"rounds": 2, "countdown_s": 0})
    [race_id], page = made["races"], window.page
    page.goto(made["url"])
    window.button("Join the series").click()
    expect(window.button("Ready")).to_be_visible()
    ann.post(f"/races/{race_id}/start")
    expect(window.pile("t1")).to_be_visible()
    window.play("r1-f")
    window.stored_game(race_id, 1)
    body = {"race": race_id} if action == "void" else {"user": window.api("/me")["id"]}
    ann.post(f"/series/{made['id']}/{action}", body)
    expect(page.locator("#prompt")).to_contain_text(prompt)
    ann.post(f"/races/{race_id}/finish") if action == "void" else ann.play(race_id, ["stop"])
    expect(page.locator("#result-title")).to_have_text(title)
    assert Client(server.url).get(f"/races/{race_id}")["players"][1]["place"] == 1


def test_a_stop_made_offline_locks_the_board_and_says_so(open_window, line):
    window = open_window(line.url)
    race_id = window.solo()
    go_offline(window, line)
    window.stop()
    expect(window.page.locator("#offline")).to_contain_text("Your game stops then")
    window.play("r1-f")
    expect(window.page.locator("#toast")).to_have_text("You have stopped your game.")
    line.mend()
    expect(window.page.locator("#result-title")).to_have_text("Game over")
    expect(window.page.locator("#ending-line")).to_be_hidden()
    window.stored_game(race_id, 1)
