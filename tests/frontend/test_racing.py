import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.support.browser import PHONE, WITH_MOTION
from tests.support.clients import running_race
from tests.support.lines import CLEARLY_WON, WIN

TWO_MINUTES_FAST = """
    const Real = Date;
    Date = class extends Real {
      constructor(...given) { given.length ? super(...given) : super(Real.now() + 120000); }
      static now() { return Real.now() + 120000; }
    };
"""


def seat_two(host, friend, name="Friend", **options):
    race_id = host.open_race("Race a friend", **options)
    friend.page.goto(host.page.locator("#link").input_value())
    friend.page.get_by_label("Your name").fill(name)
    friend.button("Join the race").click()
    expect(host.page.locator("#roster")).to_contain_text(name)
    for window in (host, friend):
        window.button("Ready").click()
    return race_id


def test_two_windows_race_by_link_to_a_result_and_its_replay(open_window, anyone):
    host, friend = open_window(), open_window(**PHONE, **WITH_MOTION)
    name = "<img src=x> Zoë"
    race_id = seat_two(host, friend, name, countdown_s=1)
    expect(host.page.locator(".marked")).to_have_count(4)

    friend.pile("r2").tap()
    expect(host.page.locator("#progress li", has_text=name).locator(".score")).to_have_text("1")
    host.play_in_turn(race_id, WIN[:CLEARLY_WON])  # the game finishes itself from there
    expect(friend.page.locator("#progress")).to_contain_text("won · 52")
    friend.stop()

    expect(host.page.locator("#result-title")).to_have_text("You won!")
    for window in (host, friend):
        expect(window.page.locator("#standings tr").last).to_contain_text(name)
        window.page.get_by_role("link", name="Watch the replay").click()
        expect(window.page.locator("#badge")).to_have_text("✓ Verified")
        assert window.page.locator("img[src=x]").count() == 0
    played = anyone.get(f"/races/{race_id}/replay")["players"][0]["moves"]
    assert [move for move, _ in played[:CLEARLY_WON]] == WIN[:CLEARLY_WON]
    assert len(played) == len(WIN)


def test_the_replay_steps_plays_scrubs_and_downloads(window, ann, bob, anyone):
    race_id = running_race(ann, bob)
    ann.play(race_id, WIN)
    bob.play(race_id, ["r2-f", "stop"])
    page = window.page
    page.goto(f"/races/{race_id}/replay")
    caption = page.locator(".caption").first
    expect(caption).to_contain_text("The deal")
    for _ in range(2):
        window.button("Step forward").click()
    expect(caption).to_contain_text(f"Move 2 of {len(WIN)}: 8 of hearts onto the 9 of clubs")
    window.button("Step back").click()
    expect(caption).to_contain_text("Move 1 of")
    window.button("Play").click()
    expect(caption).to_contain_text("52 cards")
    page.get_by_label("Player").first.select_option(label="Bob")
    expect(caption).to_contain_text("Stop")
    page.locator("#scrub").fill("0")
    expect(caption).to_contain_text("The deal")

    with page.expect_download() as download:
        page.get_by_role("link", name="Download the replay").click()
    saved = json.loads(Path(download.value.path()).read_bytes())
    assert anyone.post("/replays/verify", saved)["verified"]


def test_a_wrong_device_clock_changes_no_countdown_or_time(open_window):
    host, friend = open_window(), open_window()
    friend.context.add_init_script(TWO_MINUTES_FAST)
    race_id = seat_two(host, friend, countdown_s=4)
    for count in "32":
        for window in (host, friend):
            window.page.locator("#count").get_by_text(count).wait_for(state="attached")
    expect(friend.page.locator("#clock")).to_have_text(re.compile(r"^0:0\d$"))
    friend.play("r1-f")
    expect(host.page.locator("#progress .score").last).to_have_text("1")
    assert host.api(f"/races/{race_id}")["players"][1]["best_ms"] < 60_000


def test_a_signed_out_window_shows_progress_and_no_card(window, ann, bob):
    race_id = running_race(ann, bob, seed=None)
    window.page.goto(f"/races/{race_id}")
    ann.play(race_id, ["r1-f"])
    expect(window.page.locator("#watch-progress .score").first).to_have_text("1")
    assert window.page.locator("[data-card]").count() == 0
