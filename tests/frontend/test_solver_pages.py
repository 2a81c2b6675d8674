from playwright.sync_api import expect


def test_a_race_from_the_home_page_is_winnable_and_its_win_can_be_watched(window):
    page = window.page
    page.goto("/")
    window.button("Play solo").click()
    expect(window.pile("t1")).to_be_visible()
    expect(window.button("Hint")).to_be_hidden()
    window.stop()
    expect(page.locator("#deal-verdict")).to_contain_text("This deal can be won.", timeout=90_000)
    expect(page.locator("#bases li")).to_have_count(4)
    expect(page.locator("#turning-points")).to_contain_text("A win was still there")
    page.get_by_role("link", name="Watch the solver win it").click()
    expect(page.locator(".caption")).to_contain_text("The deal")
    page.locator("#scrub").press("End")
    expect(page.locator(".caption")).to_contain_text("52 cards")


def test_race_a_bot(window):
    window.open_race("Race a bot", countdown_s=0)
    expect(window.page.locator("#roster .tag", has_text="bot")).to_be_visible()
    window.button("Ready").click()
    expect(window.page.locator("#progress li:not(.mine) .score")).not_to_have_text(
        "0", timeout=90_000
    )


def test_a_hint_is_shown_on_the_board(window):
    window.solo()
    window.button("Hint").click()
    expect(window.page.locator("#toast")).to_contain_text("to a foundation", timeout=90_000)
    expect(window.page.locator(".hinted")).to_have_count(2)
