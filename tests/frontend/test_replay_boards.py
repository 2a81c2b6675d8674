"""Who is on a replay's two boards, and the moment that they show."""

from playwright.sync_api import expect


def test_choosing_the_player_on_the_other_board_swaps_the_two(window, finished_race):
    page = window.page
    page.goto(f"/races/{finished_race}/replay")
    boards = page.locator(".screen option:checked")
    expect(boards).to_have_text(["Ann", "Bob"])
    page.get_by_label("Whose game").select_option("Bob’s game")
    expect(boards).to_have_text(["Bob", "Ann"])
    page.locator(".screen select").last.select_option("Bob")
    expect(boards).to_have_text(["Ann", "Bob"])
    expect(page.locator("#reviewed option:checked")).to_have_text("Ann’s game")
    expect(page.locator(".screen.loading")).to_have_count(0)
    for name in page.locator(".screen option, #reviewed option, .moment bdi").all():
        expect(name).to_have_attribute("translate", "no")


def test_back_and_a_reload_return_to_the_same_moment(window, finished_race):
    page = window.page
    page.goto(f"/races/{finished_race}/replay?player=0&move=20")
    page.get_by_label("Whose game").select_option("Bob’s game")
    window.button("Step forward").click()
    captions = page.locator(".caption")
    expect(captions.first).to_contain_text("Move 20 of")
    expect(captions.last).to_contain_text("Move 20 of")
    page.locator("#try").click()
    expect(window.button("Stop")).to_be_visible()
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(page.locator(".screen option:checked")).to_have_text(["Bob", "Ann"])
        expect(captions).to_contain_text(["Move 20 of"] * 2)
