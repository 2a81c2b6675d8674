"""Taps, keys and touches, on slow lines and small screens."""

import json
import re

import pytest
from playwright.sync_api import expect

from games.engine import rules
from games.engine.deals import deal
from games.engine.game import UndoRule
from games.engine.variants import DUCHESS
from games.races.pace import REACTION_MS, measure
from tests.support.browser import PHONE, PILE_KEYS, WITH_MOTION
from tests.support.clients import Client
from tests.support.lines import CLEARLY_WON, SEED, WIN, first_moment, position_after
from tests.support.needs import eventually
from tests.support.simulated import opening

SIZES = {
    "phone": (360, 640),
    "on its side": (640, 360),
    "tablet": (768, 1024),
    "desktop": (1280, 800),
}
ANY_CARD = re.compile("..")


def test_a_tap_is_predictable_and_a_hold_makes_the_other_choice(window):
    def has_two_places(position):
        return {"w-f"} < {move for move in rules.legal_moves(position) if move[0] == "w"}

    count = first_moment(has_two_places)
    position = position_after(WIN[:count])
    card, other = (
        position.waste[-1],
        next(m[2:] for m in rules.legal_moves(position) if m.startswith("w-t")),
    )
    race_id = window.solo_from(WIN[:count])
    window.play("w-f")
    assert card in [
        pile[-1] for pile in window.stored_game(race_id, count + 1)["board"]["foundations"] if pile
    ]
    window.button("Undo").click()
    window.stored_game(race_id, count + 2)

    window.page.mouse.move(*window.point_on("w"))
    window.page.mouse.down()
    expect(window.page.locator(f'.target[data-pile="{other}"]')).to_be_visible()
    window.page.mouse.up()
    window.pile(other).click()
    window.expect_top(other, card)


def test_fast_taps_draw_and_never_redeal_or_zoom(open_window):
    window = open_window(**PHONE)
    race_id = window.solo_from(["r1-f", *["draw"] * 31])
    spot = window.point_on("stock")
    for _ in range(8):
        window.page.touchscreen.tap(*spot)
    expect(window.page.locator("#toast")).to_contain_text("tap again to redeal")
    board = window.stored_game(race_id, 37)["board"]
    assert (board["stock_count"], board["redeals_left"]) == (0, 1)
    assert window.page.evaluate("visualViewport.scale") == 1


BOXES = "signs => signs.map(sign => sign.getBoundingClientRect().toJSON())"


@pytest.mark.parametrize("size", SIZES.values(), ids=SIZES)
def test_a_pile_of_16_is_readable_and_nothing_scrolls(open_window, size):
    window = open_window(**PHONE | {"viewport": {"width": size[0], "height": size[1]}})
    pile = [rank + "DC"[index % 2] for index, rank in enumerate("98765432AKQJT987")]

    def rig(text):
        message = json.loads(text)
        if "game" in message and not message["game"]["seq"]:
            message["game"]["board"]["tableau"] = [pile, [], [], []]
        return json.dumps(message)

    def with_a_long_pile(socket):
        socket.connect_to_server().on_message(lambda text: socket.send(rig(text)))

    window.page.route_web_socket("**/ws/**", with_a_long_pile)
    window.solo()
    window.settle()
    boxes = [card.bounding_box() for card in window.pile("t1").locator(".card").all()]
    assert len(boxes) == 16
    assert boxes[-1]["y"] + boxes[-1]["height"] <= size[1]
    for corner in (".corner-rank", ".corner-suit"):
        signs = window.pile("t1").locator(corner).evaluate_all(BOXES)
        for sign, card, covering in zip(signs, boxes, boxes[1:], strict=False):
            assert card["y"] <= sign["top"] < sign["bottom"] <= covering["y"] + 1
            assert sign["height"] >= 9  # as tall as the digits of a 13 px font
    assert window.page.evaluate(
        "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    ) == list(size)
    for target in window.page.locator("#table :is(button, a):visible").all():
        box = target.bounding_box()
        assert min(box["width"], box["height"]) >= 44
        assert (box["x"] + box["width"] <= size[0], box["y"] + box["height"] <= size[1]) == (
            True,
            True,
        )

    touch = window.context.new_cdp_session(window.page)
    start, end = window.point_on("r3"), window.point_on("f1")
    for kind, points in (
        ("touchStart", [start]),
        ("touchMove", [end]),
        ("touchMove", [end]),
        ("touchEnd", []),
    ):
        touch.send(
            "Input.dispatchTouchEvent",
            {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in points]},
        )
    window.expect_top("f1", "JH")


def test_no_input_is_dropped_at_300_ms_or_across_an_outage(open_window, line, server):
    window = open_window(line.url, **WITH_MOTION)
    race_id = window.solo()
    line.delay_s = 0.15
    for move in WIN[:8]:
        window.play(move)
    window.stored_game(race_id, 8)
    line.cut()
    for move in WIN[8:13]:
        window.page.keyboard.press("d") if move == "draw" else window.drag(move[:2], "f1")
    window.page.wait_for_timeout(10_000)
    line.mend()
    board = window.stored_game(race_id, 13)["board"]
    assert board["waste"] == list(position_after(WIN[:13]).waste)
    assert Client(server.url).get(f"/races/{race_id}")["players"][0]["score"] == 4


def test_all_up(window):
    race_id = window.solo_from(WIN[:8])
    window.button("All up").click()
    assert window.stored_game(race_id, 11)["sweep"] == []


def test_a_player_with_no_move_is_told_what_is_left(window):
    position, moves = deal(DUCHESS, SEED), []
    while legal := rules.legal_moves(position):
        moves.append(legal[0])
        position = rules.apply(position, legal[0])
    window.solo_from(moves)
    expect(window.page.locator("#prompt")).to_have_text(
        "No moves are left. You can undo, restart or stop."
    )


def test_a_whole_race_by_keyboard_and_ear(window, ann):
    page, keys = window.page, window.page.keyboard
    heard = page.get_by_role("log")
    race_id = ann.post("/races", {"seed": SEED, "countdown_s": 0, "grace_s": 0})["id"]
    ann.post(f"/races/{race_id}/ready")
    page.goto(f"/races/{race_id}")
    page.get_by_label("Your name").press("Enter")
    expect(window.button("Ready")).to_be_focused()
    keys.press("Enter")
    expect(
        window.button("Fan 3: Jack of hearts, on 10 of hearts, on King of diamonds")
    ).to_be_visible()

    keys.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Play from a fan")
    keys.press("Escape")
    keys.press("m")
    expect(heard).to_contain_text("Jack of hearts to a foundation")
    ann.play(race_id, WIN[: first_moment(lambda position: position.score == 14)])
    expect(heard.get_by_text("Ann:")).to_have_text(["Ann: 13 cards."])

    for move in WIN[:CLEARLY_WON]:
        source, _, target = move.partition("-")
        if move == "redeal":
            page.wait_for_timeout(800)
        if source == "w":
            expect(window.pile("w").locator(".card").last).to_have_attribute("data-card", ANY_CARD)
        for key in (f"Shift+{PILE_KEYS[source]}", PILE_KEYS[target]) if target else "d":
            keys.press(key)
    expect(page.get_by_role("heading", name="You won!")).to_be_focused()


def test_preferences_are_remembered(open_window):
    window = open_window(**WITH_MOTION)
    window.page.goto("/settings")
    for label in ("Four-colour deck", "Left-handed layout", "Reduce motion"):
        window.page.get_by_label(label).check()
    window.solo()
    assert window.pile("stock").bounding_box()["x"] < window.pile("t1").bounding_box()["x"]
    colours = window.page.locator("[data-card]").evaluate_all(
        "all => all.map(card => getComputedStyle(card).color)"
    )
    assert len(set(colours)) == 4


@pytest.mark.parametrize("key", ["s", "a"], ids=["the waste", "All up"])
def test_taps_queued_in_an_outage_do_not_reach_the_server_like_a_programs(open_window, line, key):
    window = open_window(line.url)
    race_id = window.solo()
    window.play(WIN[0])
    eventually(lambda: window.api(f"/races/{race_id}/game")["seq"] == 1)
    line.holding = True
    for _ in range(36):
        window.page.keyboard.press("d")
        window.page.keyboard.press(key)
    line.holding = False
    eventually(
        lambda: window.api(f"/races/{race_id}/game")["board"]["stock_count"] == 0, timeout=60
    )
    window.stop()
    eventually(lambda: window.api(f"/races/{race_id}")["status"] == "finished")
    [player] = window.api(f"/races/{race_id}/replay")["players"]
    pace = measure(opening("duchess", SEED, UndoRule.FULL), player["moves"])
    assert min(pace.reactions.values()) >= REACTION_MS
