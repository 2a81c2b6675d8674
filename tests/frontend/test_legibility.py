"""Cards and names stay readable, whatever the browser or the page lays over them."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.clients import running_race
from tests.support.lines import WIN

SHARE_OF_LIGHT_PIXELS = """async (bytes) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const { data } = canvas.getImageData(0, 0, image.width, image.height);
    const greens = data.filter((_, index) => index % 4 === 1);
    return greens.filter((green) => green > 200).length / greens.length;
}"""
CARDS_UNDER_THE_TOAST = """() => {
    const toast = document.getElementById("toast").getBoundingClientRect();
    return [...document.querySelectorAll("#board .card, #clock")].filter((card) => {
        const { left, right, top, bottom } = card.getBoundingClientRect();
        return left < toast.right && right > toast.left && top < toast.bottom && bottom > toast.top;
    }).length;
}"""
TRANSLATABLE_TEXT = """() => {
    const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
    let text = "";
    while (walker.nextNode()) {
        const parent = walker.currentNode.parentElement;
        if (parent.translate && parent.checkVisibility()) text += ` ${walker.currentNode.data} `;
    }
    return text;
}"""


def test_a_black_card_is_dark_on_light_in_forced_dark_mode(window):
    devtools = window.context.new_cdp_session(window.page)
    devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    window.solo()
    picture = window.page.locator('#board [data-card="5S"]').screenshot()
    assert 0.6 < window.page.evaluate(SHARE_OF_LIGHT_PIXELS, list(picture)) < 0.9


def test_names_and_ranks_are_kept_from_translation(window, ann, bob):
    page = window.page
    window.race_against(ann)
    window.play(WIN[0])
    expect(page.locator(".base").last).to_have_text("J")
    assert {"Ann", "J", "Stop"} & set(page.evaluate(TRANSLATABLE_TEXT).split()) == {"Stop"}

    series = bob.post("/series", {"rounds": 1, "seats": 1, "name": "Rose", "countdown_s": 0})
    bob.post(f"/races/{series['races'][0]}/start")
    bob.play(series["races"][0], ["r1-f", "stop"])
    page.goto(series["url"])
    expect(page.locator("#news")).to_contain_text("wins")
    assert "Bob" not in page.evaluate(TRANSLATABLE_TEXT)


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (1440, 900)])
def test_a_toast_covers_no_card_and_a_button_holds_its_words(open_window, size):
    window = open_window(**PHONE | {"viewport": {"width": size[0], "height": size[1]}})
    page = window.page
    window.open_race("Race a bot", countdown_s=0)
    window.at_the_board()
    page.keyboard.press("h")
    expect(page.locator("#toast")).to_contain_text("A race has no hints")
    assert page.evaluate(CARDS_UNDER_THE_TOAST) == 0
    window.stop()
    skip = window.button("Skip to the result")
    assert skip.evaluate("button => button.scrollWidth <= button.clientWidth")


def test_a_hint_outlines_the_card_that_it_names(window):
    page, race_id = window.page, window.solo()
    outlined = """() => [...document.querySelectorAll("#board [data-card]")]
        .filter((card) => getComputedStyle(card).boxShadow.includes("236, 200, 116"))
        .map((card) => card.dataset.card)"""

    def ask_for(move, seq):
        page.route("**/hint", lambda route: route.fulfill(json={"seq": seq, "move": move}))
        window.button("Hint").click()
        expect(page.locator(".hinted")).to_have_count(2)
        return set(page.evaluate(outlined))

    assert ask_for("r3-f", 0) == {"JH"}
    for move in ("r3-f", "r1-t2"):
        window.play(move)
    board = window.stored_game(race_id, 2)["board"]
    expect(page.locator(".hinted")).to_have_count(0)
    bottom, _top = board["tableau"][1]
    assert ask_for("t2-t1", 2) == {bottom, board["tableau"][0][-1]}


def test_a_solo_win_speaks_of_no_others(window):
    def pass_on_all_but_the_result(socket):
        server = socket.connect_to_server()
        server.on_message(lambda text: '"finished"' in text or socket.send(text))

    window.page.route_web_socket("**/ws/v1/races/*", pass_on_all_but_the_result)
    window.solo_from(WIN[:-1])  # the last card goes up by itself
    expect(window.page.locator("#prompt")).to_have_text("All 52 are home!")


def test_a_deleted_player_is_not_offered_for_a_challenge_or_a_report(window, ann, bob):
    race_id = running_race(ann, bob)
    for player in (ann, bob):
        player.play(race_id, ["stop"])
    bob.post("/me/delete")
    window.page.set_viewport_size(PHONE["viewport"])
    window.page.goto(f"/races/{race_id}")
    expect(window.page.locator("#standings tr")).to_have_count(2)
    expect(window.page.locator("#standings small a")).to_have_count(2)
    expect(window.link("Challenge Ann")).to_be_visible()
    window.page.set_viewport_size({"width": 1920, "height": 1080})
    expect(window.page.locator(".approaches")).to_have_css("opacity", "0")
