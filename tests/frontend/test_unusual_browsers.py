"""Other keyboards, high contrast, small screens, and browsers that lack something."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.clients import Client
from tests.support.lines import WIN

OVERFLOWS = """ids => ids.filter(id => {
    const inner = document.getElementById(id).getBoundingClientRect();
    const outer = document.querySelector(".status").getBoundingClientRect();
    return inner.height && (inner.top < outer.top || inner.bottom > outer.bottom);
})"""


def press(window, key, code):
    window.page.locator("body").dispatch_event("keydown", {"key": key, "code": code})


@pytest.mark.parametrize(
    ("all_up", "fan_1", "undo", "help_for_undo"),
    [
        (("a", "KeyQ"), ("q", "KeyA"), ("u", "KeyU"), "U"),
        (("ф", "KeyA"), ("й", "KeyQ"), ("г", "KeyU"), "U Г"),
        (("a", "KeyA"), ("q", "KeyX"), ("u", "KeyF"), "U"),
    ],
    ids=["azerty", "russian", "dvorak"],
)
def test_every_command_has_a_key_on_any_layout(window, all_up, fan_1, undo, help_for_undo):
    race_id = window.solo()
    press(window, *fan_1)
    assert window.stored_game(race_id, 1)["board"]["base"] is not None
    expect(window.button("Undo")).to_be_enabled()
    press(window, *undo)
    assert window.stored_game(race_id, 2)["board"]["base"] is None
    window.send_moves(race_id, ["r1-f", "undo", *WIN[:8]])
    expect(window.button("All up")).to_be_enabled()
    window.expect_top("t4", "8S")
    sweep = window.stored_game(race_id, 10)["sweep"]
    press(window, *all_up)
    window.stored_game(race_id, 10 + len(sweep))
    assert help_for_undo in window.page.locator("kbd").all_text_contents()


def test_high_contrast_keeps_red_from_black_and_the_marks(open_window):
    window = open_window(forced_colors="active")
    window.solo()

    def style(selector, name):
        card = window.page.locator(f"#board {selector}").first
        return card.evaluate("(card, name) => getComputedStyle(card)[name]", name)

    assert style(".suit-H", "color") != style(".suit-S", "color")
    assert style(".card", "outlineStyle") == "solid"
    assert style(".marked .card:last-of-type", "boxShadow") != "none"


def test_at_360_px_nothing_is_covered_or_clipped(open_window, line, server, ann):
    window = open_window(line.url, **PHONE)
    page, bot = (
        window.page,
        Client.account(server.url, f"A very long name {line.url[-5:]}", bot=True),
    )
    race_id = window.race_against(bot, ann)
    bot.play(race_id, ["stop"])
    expect(page.locator("#prompt")).to_contain_text("Keep moving")
    assert page.evaluate(OVERFLOWS, ["prompt"]) == []
    expect(page.locator("#progress .tag")).to_be_in_viewport(ratio=1)
    line.cut()
    expect(page.locator("#offline")).to_be_visible()
    assert page.evaluate(OVERFLOWS, ["offline"]) == []
    banner, clock = (page.locator(each).bounding_box() for each in ("#offline", "#clock"))
    assert banner["x"] + banner["width"] <= clock["x"]
    line.mend()
    window.stop()
    expect(page.locator("#prompt")).to_contain_text("Your game has ended")
    assert page.evaluate(OVERFLOWS, ["prompt"]) == []


def test_a_projector_shows_the_qr_code_without_scrolling(open_window, ann):
    window = open_window(viewport={"width": 1280, "height": 720})
    for made in (
        ann.post("/races", {"seats": 64}),
        ann.post("/series", {"rounds": 2, "seats": 64}),
    ):
        window.page.goto(made["url"])
        expect(window.page.get_by_alt_text("A QR code of the link")).to_be_in_viewport(ratio=1)


def test_blocked_cookies_are_named(window):
    window.page.goto("/")
    window.context.clear_cookies()
    window.button("Race a friend").click()
    expect(window.page.locator("#toast")).to_contain_text("needs cookies")


def test_blocked_websockets_are_named(window, ann):
    window.context.add_init_script(
        "WebSocket = class extends WebSocket { constructor(url) { super(url); this.close(); } }"
    )
    window.page.goto(ann.post("/races")["url"])
    expect(window.page.locator("#offline")).to_contain_text("(a websocket) is blocked")


def test_the_oldest_browsers_need_no_newer_array_methods(window, ann):
    window.context.add_init_script(
        "for (const name of ['toSorted', 'toReversed', 'with', 'findLast', 'findLastIndex'])"
        " delete Array.prototype[name]"
    )
    race_id = window.race_against(ann)
    window.play("r1-f")
    window.stop()
    ann.play(race_id, ["stop"])
    window.page.get_by_role("link", name="Watch the replay").click()
    window.page.route("**/analysis", lambda route: route.abort())  # its advice replaces a caption
    window.page.reload()
    expect(window.page.locator(".caption").first).to_contain_text("The deal")
    for name in ("Step forward", "Step forward", "Step back"):
        window.button(name).click()
    expect(window.page.locator(".caption").first).to_contain_text("Move 1 of 2")


def test_an_older_browser_is_told_so(window):
    window.context.add_init_script("delete window.structuredClone")
    window.page.goto("/")
    expect(window.page.get_by_role("alert")).to_contain_text("too old")


def test_a_script_that_does_not_load_is_owned_up_to(window):
    window.page.route("**/lib/new-race.js", lambda route: route.abort())
    window.page.goto("/")
    expect(window.page.get_by_role("alert")).to_contain_text("Reload it")
