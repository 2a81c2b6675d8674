import re

from playwright.sync_api import expect


def test_a_race_from_the_home_page_is_winnable_and_its_win_can_be_watched(window):
    page = window.page
    page.goto("/")
    window.button("Play solo").click()
    expect(window.pile("t1")).to_be_visible()
    window.stop()
    expect(page.locator("#deal-verdict")).to_contain_text("This deal can be won.", timeout=90_000)
    expect(page.locator("#bases li")).to_have_count(4)
    expect(page.locator("#hindsight")).to_contain_text("A win was still there")
    expect(page.locator("#bases")).not_to_contain_text(re.compile(r"(?<!\d)0%"))
    page.get_by_role("link", name="Watch the solver win it").click()
    expect(page.locator(".caption")).to_contain_text("The deal")
    page.locator("#scrub").press("End")
    expect(page.locator(".caption")).to_contain_text("52 cards")


def test_race_a_bot(window):
    window.open_race("Race a bot", countdown_s=0)
    expect(window.page.locator("#progress li:not(.mine)")).to_contain_text("Page (level 1)")
    expect(window.page.locator("#progress li:not(.mine) .score")).not_to_have_text(
        "0", timeout=90_000
    )


def test_a_hint_is_shown_on_the_board(window):
    window.solo()
    window.button("Hint").click()
    expect(window.page.locator("#toast")).to_contain_text("to a foundation", timeout=90_000)
    expect(window.page.locator(".hinted")).to_have_count(2)


def test_play_solo_gives_a_hint_for_h_and_the_result_says_so(window):
    window.open_race("Play solo", seed="")
    expect(window.button("Hint")).to_be_visible()
    window.page.keyboard.press("h")
    expect(window.page.locator("#prompt")).to_contain_text("counts in no table", timeout=90_000)
    window.stop()
    expect(window.page.locator("#caveats li")).to_have_text([re.compile("gave hints")])


def test_a_race_against_a_bot_has_no_hints_and_can_be_skipped(window):
    window.open_race("Race a bot", countdown_s=0)
    expect(window.pile("t1")).to_be_visible()
    window.page.keyboard.press("h")
    expect(window.page.locator("#toast")).to_contain_text("A race has no hints")
    window.stop()
    window.button("Skip to the result").click()
    expect(window.page.locator("#result-title")).to_contain_text("Page", timeout=90_000)
