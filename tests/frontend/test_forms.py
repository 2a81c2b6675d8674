"""Each control of a form does what it says, or is not offered."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect


def test_options_for_a_friend_hold_up_only_a_race_with_a_friend(window):
    page = window.page
    page.goto("/")
    page.get_by_text("Options", exact=True).click()
    page.get_by_label("Seats").fill("1")
    page.get_by_label("Race a friend later, at").fill("2020-01-01T10:00")
    page.get_by_label("Seed").fill("winter")
    expect(page.locator("[name=deal]")).to_be_disabled()
    window.button("Race a friend").click()
    expect(page.get_by_label("Seats")).to_be_focused()
    window.button("Play solo").click()
    window.at_the_board()


def test_a_best_of_three_takes_a_name_and_a_start_time(open_window):
    window = open_window(timezone_id="UTC")
    page, start = window.page, f"{datetime.now(UTC) + timedelta(days=1):%Y-%m-%dT%H:%M}"
    page.goto("/series")
    page.get_by_label("Name").fill("Grudge match")
    page.get_by_label("Starts at").fill(start)
    page.get_by_label("Rounds").fill("")  # the club night's
    window.button("Start a best of three").click()
    page.wait_for_url(re.compile("/series/"))
    series = window.api(f"/series/{page.url.rsplit('/', 1)[1]}")
    assert (series["name"], series["scheduled_at"][:16]) == ("Grudge match", start)


def test_a_contest_is_not_offered_a_public_listing(window):
    window.page.goto("/contests")
    expect(window.button("Start the contest")).to_be_visible()
    expect(window.page.get_by_label("List it publicly")).to_have_count(0)
