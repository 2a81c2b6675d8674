"""What must hold on every page, in every state."""

import pytest
from playwright.sync_api import expect

from frontend.lessons import LESSONS
from tests.support.browser import DESKTOP, PHONE
from tests.support.tour import tour


@pytest.mark.parametrize(
    ("scheme", "device"), [("light", PHONE), ("dark", DESKTOP)], ids=["light", "dark"]
)
def test_no_page_has_a_violation_or_leaves_the_site(
    open_window, server, finished_race, scheme, device
):
    window, requests, faults = open_window(color_scheme=scheme, **device), [], []
    page = window.page
    page.on("response", lambda response: requests.append(response))
    page.on(
        "console", lambda line: "Content Security Policy" in line.text and faults.append(line.text)
    )
    for state in tour(window, server.url, finished_race):
        faults += [f"{state}: {fault}" for fault in window.axe_violations()]
        if window.scrolls_sideways():
            faults.append(f"{state}: scrolls sideways")
    assert faults == []
    assert all(response.url.startswith(server.url) for response in requests)
    for response in requests:
        if response.request.is_navigation_request() and response.status != 302:
            assert "default-src 'none'" in response.headers["content-security-policy"]


def test_the_race_page_is_at_most_100_kib(window, ann):
    window.page.goto(f"/races/{ann.post('/races')['id']}", wait_until="networkidle")
    sizes = "performance.getEntries().map(entry => entry.encodedBodySize ?? 0)"
    assert 20_000 < sum(window.page.evaluate(sizes)) <= 100 * 1024


@pytest.mark.parametrize("name", LESSONS)
def test_each_lesson_can_be_played_to_its_end(window, name):
    lesson = LESSONS[name]
    window.page.goto("/learn/first-deal" if name == "guide" else "/learn")
    window.root = window.page.locator(f'[data-lesson="{name}"]')
    for move, words in lesson.steps:
        expect(window.root.locator(".words")).to_have_text(str(words))
        window.root.scroll_into_view_if_needed()
        window.play(move)
    expect(window.root.locator(".words")).to_have_text(str(lesson.moral))
