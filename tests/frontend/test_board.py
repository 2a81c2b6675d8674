import pytest
from playwright.sync_api import expect

from games.engine.deals import deal
from games.engine.variants import DEMON, DUCHESS
from tests.support.browser import WITH_MOTION
from tests.support.clients import Client
from tests.support.lines import SEED, WIN
from tests.support.needs import eventually

OPENING = deal(DUCHESS, SEED)


def test_empty_foundations_show_the_base(window):
    seed = next(s for s in map(str, range(99)) if deal(DUCHESS, s).reserve[0][-1][0] == "7")
    window.solo(seed=seed)
    expect(window.pile("f2")).to_have_text("")
    window.play("r1-f")
    for pile in ("f2", "f3", "f4"):
        expect(window.pile(pile)).to_have_text("7")
    expect(window.page.locator(".marked")).to_have_count(0)


def test_redeal_undo_redeal_shows_the_same_cards(window):
    window.solo()
    for move in ["r1-f", *["draw"] * 36]:
        window.play(move)
    for _ in range(2):
        expect(window.pile("stock")).to_have_text("1 redeal")
        for move in ("redeal", "draw", "draw"):
            window.play(move)
        window.expect_top("w", OPENING.stock[1])
        assert window.cards("w") == list(OPENING.stock[:2])
        for _ in range(3):
            window.button("Undo").click()


def test_demon_hides_its_reserve(window):
    window.solo(variant="demon")
    opening = deal(DEMON, SEED)
    window.play("draw")
    window.expect_top("w", opening.stock[2])
    assert window.cards("r1") == [opening.reserve[0][-1]]


def test_a_move_shows_before_its_answer_and_a_refused_one_goes_back(open_window, line):
    window = open_window(line.url, **WITH_MOTION)
    window.solo()
    line.holding = True
    window.play("r1-f")
    window.expect_top("f1", OPENING.reserve[0][-1])
    window.drag("t1", "t3")
    window.expect_top("t3", "TS")
    line.holding = False
    expect(window.page.locator("#toast")).to_contain_text(
        "The 2 of diamonds takes only a black Ace"
    )
    window.expect_top("t1", "TS")


def test_restart(window):
    window.solo()
    window.play("r1-f")
    window.button("Restart").click()
    window.page.get_by_role("dialog").get_by_role("button", name="Restart").click()
    expect(window.page.locator(".marked")).to_have_count(4)


@pytest.mark.parametrize("answer_was_lost", [False, True])
def test_it_says_when_offline_then_reconnects_and_resends(
    open_window, line, server, answer_was_lost
):
    window = open_window(line.url)
    race_id = window.solo()
    line.holding = answer_was_lost
    window.play("r1-f")
    eventually(lambda: Client(server.url).get(f"/races/{race_id}")["players"][0]["seq"] == 1)
    line.cut()
    expect(window.page.locator("#offline")).to_be_visible()
    window.play("draw")
    window.play("draw")
    line.mend()
    window.expect_top("w", OPENING.stock[1])
    expect(window.page.locator("#offline")).to_be_hidden()
    window.stored_game(race_id, 3)


def test_a_stale_tab_gives_way_to_the_true_board(open_window, line):
    stale, other = open_window(line.url), open_window()
    race_id = stale.solo()
    line.cut()
    for move in ("r2-f", "draw", "draw"):
        stale.play(move)

    other.context.add_cookies(stale.context.cookies())
    other.page.goto(f"/races/{race_id}")
    other.pile("r3").click()
    true_game = other.stored_game(race_id, 1)

    line.mend()
    expect(stale.page.locator("#toast")).to_contain_text("another window")
    stale.expect_top("f1", OPENING.reserve[2][-1])
    assert stale.cards("w") == []
    assert stale.api(f"/races/{race_id}/game") == true_game


def test_a_double_click_plays_one_card(open_window):
    window = open_window(**WITH_MOTION)
    race_id = window.solo()
    window.pile(WIN[0][:2]).dblclick()
    window.play("draw")
    assert window.stored_game(race_id, 2)["board"]["waste_count"] == 1


def test_a_drag_replaces_a_tap_that_is_still_waiting(open_window, line):
    window = open_window(line.url)
    race_id = window.solo()
    line.holding = True
    window.play("r3-f")
    window.pile("r1").click()
    window.drag("r1", "t2")
    line.holding = False
    window.play("draw")
    assert window.stored_game(race_id, 3)["board"]["reserve"][0] == ["6H", "4D"]
