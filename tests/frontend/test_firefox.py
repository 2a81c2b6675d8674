import time

import pytest

from tests.support.browser import PILE_KEYS
from tests.support.firefox import firefox
from tests.support.lines import CLEARLY_WON, SEED, WIN
from tests.support.needs import eventually


@pytest.fixture
def browser(tmp_path):
    with firefox(tmp_path) as tab:
        yield tab
    assert tab.errors == []


def test_a_race_is_joined_by_link_and_played_to_a_verified_replay(browser, ann):
    race = ann.post("/races", {"seed": SEED, "countdown_s": 1})
    at = f"/races/{race['id']}"
    ann.post(f"{at}/ready")

    def expect_moves(count):
        eventually(lambda: ann.get(at)["players"][1]["seq"] == count)

    browser.goto(race["url"])
    browser.click("#name")
    browser.type("Zoë")
    browser.click("#join")
    browser.click("#ready")
    browser.click('.marked[data-pile="r3"] .card:last-of-type')
    expect_moves(1)
    browser.drag('[data-pile="r1"] .card:last-of-type', '[data-pile="t2"]')
    expect_moves(2)
    ann.play(race["id"], ["r1-f", "stop"])
    browser.wait_for_text("#progress", "stopped · 1")

    for count, move in enumerate(WIN[2:CLEARLY_WON], 2):  # the game finishes itself from there
        source, _, target = move.partition("-")
        if move == "redeal":
            time.sleep(0.8)
        if source == "w":
            expect_moves(count)
            eventually(
                lambda: (
                    not browser.evaluate(
                        "document.querySelector('[data-pile=w] .back:last-of-type')"
                    )
                )
            )
        browser.type(PILE_KEYS[source] if target else "d", shift=bool(target))
        browser.type(PILE_KEYS.get(target, ""))
    browser.wait_for_text("#result-title", "You won!")
    browser.click("#to-replay")
    browser.wait_for_text("#badge", "✓ Verified")
    browser.wait_for_text("#standings", "Zoë")
    browser.wait_for_text(".caption", "The deal")
