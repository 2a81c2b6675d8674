"""The lessons, by keyboard and on a small screen."""

import pytest
from playwright.sync_api import expect

from frontend.lessons import LESSONS


def test_every_lesson_can_be_done_by_keyboard(window):
    for name, lesson in LESSONS.items():
        window.page.goto("/learn/first-deal" if name == "guide" else "/learn")
        window.root = window.page.locator(f'[data-lesson="{name}"]')
        for move, words in lesson.steps:
            expect(window.root.locator(".words")).to_have_text(str(words))
            source, _, target = move.partition("-")
            if target.startswith("t"):
                window.pile(source).press("Shift+Enter")
            window.pile(target if target.startswith("t") else source if target else "stock").press(
                "Enter"
            )
        expect(window.root.locator(".words")).to_have_text(str(lesson.moral))
        expect(window.root.locator(".by-keys")).to_have_css("opacity", "1")


@pytest.mark.parametrize(("width", "height"), [(640, 360), (844, 390), (360, 640)])
def test_the_guided_deals_words_and_cards_are_in_sight_together(open_window, width, height):
    window = open_window(viewport={"width": width, "height": height})
    window.page.goto("/learn/first-deal")
    for move, words in LESSONS["guide"].steps[:4]:
        expect(window.page.locator(".words")).to_have_text(str(words))
        for part in (window.page.locator(".words"), window.pile("stock"), window.pile("r1")):
            expect(part).to_be_in_viewport(ratio=1)
        window.play(move)
