"""Pages go by the server's time, whatever the device's clock says."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect


def from_now(**span):
    return datetime.now(UTC) + timedelta(**span)


def test_a_fast_device_can_play_a_contest_that_is_about_to_close(window, ann):
    contest = ann.post("/contests", {"closes_at": from_now(minutes=45).isoformat()})
    window.context.clock.set_system_time(from_now(hours=1))
    window.page.goto(contest["url"])
    expect(window.page.locator("#stage")).to_contain_text("Play by")
    expect(window.button("Play now")).to_be_visible()


@pytest.mark.parametrize("hours_fast", [1, -1])
def test_a_time_field_knows_what_has_passed(open_window, hours_fast):
    window = open_window(timezone_id="UTC")
    window.context.clock.set_system_time(from_now(hours=hours_fast))
    window.page.goto("/contests")
    for minutes, note in ((30, "Others see it"), (-30, "That time has passed")):
        window.page.get_by_label("Play by").fill(f"{from_now(minutes=minutes):%Y-%m-%dT%H:%M}")
        expect(window.page.locator("#closes-at-note")).to_contain_text(note)
