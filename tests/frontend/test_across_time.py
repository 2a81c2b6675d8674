"""Contests, and races that have a time."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from icalendar import Calendar
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.clients import in_a_while, play_contest

NEW_YORK, KOLKATA = "America/New_York", "Asia/Kolkata"


def test_a_contest_is_played_with_a_restart_between_its_two_games(open_window, own_server):
    server = own_server({"DUCHESS_POOL_SIZE": "1"}).start()
    ann, bob = open_window(server.url), open_window(server.url, **PHONE)
    ann.page.goto("/")
    ann.page.get_by_role("link", name="Play by Sunday").click()
    ann.page.get_by_label("Name (optional)").fill("<i>Cup")
    ann.button("Start the contest").click()
    link = ann.page.locator("#link").input_value()
    ann.page.get_by_label("Your name").fill("Ann")
    ann.button("Play now").click()
    hers = ann.at_the_board()
    ann.page.wait_for_timeout(4000)
    ann.send_moves(hers, ["r1-f", "stop"])
    expect(ann.page.locator("#result-title")).to_have_text("Your game is in")
    expect(ann.page.locator("#result-line")).to_have_text("It is the first to be played.")
    expect(ann.link("Watch the replay")).to_be_hidden()
    ann.page.goto("/leaderboard")

    server.kill()
    server.start()
    bob.page.goto(link)
    expect(bob.page.locator("[data-card]")).to_have_count(0)
    bob.button("Play now").click()
    earlier = bob.page.locator("#progress li", has_text="Ann").locator(".score")
    expect(earlier).to_have_text("0")
    expect(earlier).to_have_text("stopped · 1")
    bob.stop()
    expect(bob.page.locator("#result-title")).to_have_text("Ann won")
    expect(bob.page.locator("#bases li")).to_have_count(4, timeout=90_000)

    expect(ann.page.locator("#inbox")).to_contain_text("has finished: place 1 of 2")
    ann.link("See the result").click()
    expect(ann.page.locator("h1")).to_have_text("<i>Cup")
    ann.link("Watch the replay").click()
    expect(ann.page.locator("#badge")).to_have_text("✓ Verified")
    expect(ann.page.locator(".screen .board [data-pile=t1]")).to_have_count(2)
    ann.page.goto(f"/players/{ann.api('/me')['id']}")
    expect(ann.page.locator(".record td")).to_have_text(["1", "0", "0"])
    expect(ann.page.locator("#inbox")).to_be_hidden()


def test_a_time_is_typed_and_shown_in_each_visitors_own_zone(open_window):
    host = open_window(timezone_id=NEW_YORK, locale="en-US")
    guest = open_window(timezone_id=KOLKATA, locale="en-GB", **PHONE)
    start = (datetime.now(ZoneInfo(NEW_YORK)) + timedelta(days=5)).replace(
        hour=19, minute=30, second=0, microsecond=0
    )
    host.page.goto("/series")
    field = host.page.get_by_label("Starts at")
    field.fill("2020-01-01T10:00")
    expect(host.page.locator("#scheduled-at-note")).to_have_text("That time has passed.")
    field.fill(f"{start:%Y-%m-%dT%H:%M}")
    host.button("Open a club night").click()
    expect(host.page.locator("#schedule")).to_contain_text(re.compile(r"7:30\sPM E[SD]T"))

    guest.page.goto(host.page.url)
    there = start.astimezone(ZoneInfo(KOLKATA))
    expect(guest.page.locator("#schedule")).to_contain_text(f"{there.hour}:{there:%M}")
    with guest.page.expect_download() as download:
        guest.link("Add to calendar").click()
    [event] = Calendar.from_ical(download.value.path().read_bytes()).walk("VEVENT")
    assert event.start == start.astimezone(UTC)


def test_a_scheduled_race_starts_by_itself_and_tells_whoever_was_not_ready(open_window, ann):
    ready, late = open_window(), open_window()
    race = ann.post("/races", {"scheduled_at": in_a_while(12), "seats": 3, "play": False})
    for window in (ready, late):
        window.page.goto(race["url"])
        window.button("Join the race").click()
    ready.button("Ready").click()
    expect(late.page.locator("#toast")).to_contain_text("has started without you")
    assert ready.at_the_board() == race["id"]


def test_a_player_is_reminded_of_a_start_on_its_page_and_on_others(window, ann):
    race = ann.post("/races", {"scheduled_at": in_a_while(55)})
    window.page.goto(race["url"])
    window.button("Join the race").click()
    expect(window.page.locator("#toast")).to_contain_text("Press Ready to keep your seat")
    window.page.goto("/learn")
    expect(window.page.locator("#inbox")).to_contain_text("Your race starts")


def test_a_contest_stops_offering_a_game_at_its_deadline(window, ann):
    contest = ann.post("/contests", {"closes_at": in_a_while(8), "countdown_s": 0})
    play_contest(ann, contest["id"], ["r1-f"])
    window.page.goto(contest["url"])
    expect(window.page.locator("h1")).to_have_text("Ann’s contest")
    expect(window.page.locator("#news")).to_contain_text("The deadline has passed")
    expect(window.button("Play now")).to_be_hidden()
