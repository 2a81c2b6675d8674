"""What a player sees when the site goes away and comes back."""

import json
import re
import time

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.clients import Client, in_a_while

NOTICES_OUTAGES = {"TEST_WAITS": json.dumps({"outage_after": 3})}
COUNT_SOCKETS = """
    window.sockets = 0;
    WebSocket = class extends WebSocket { constructor(url) { super(url); sockets++; } };
"""


def seconds_on(page, selector):
    expect(page.locator(selector)).to_have_text(re.compile(r"\d:\d\d"))
    minutes, seconds = re.findall(r"\d+", page.locator(selector).inner_text())
    return int(minutes) * 60 + int(seconds)


def test_the_clock_is_unknown_in_an_outage_and_goes_on_where_it_stood(open_window, own_server):
    server = own_server(NOTICES_OUTAGES).start()
    window, watcher = open_window(server.url, **PHONE), open_window(server.url)
    window.context.add_init_script(COUNT_SOCKETS)
    page, ann = window.page, Client.guest(server.url, "Ann")
    race_id = window.race_against(ann, idle_s=10)
    watcher.page.goto(f"/races/{race_id}")
    ann.play(race_id, ["stop"])
    expect(page.locator("body")).to_have_class(re.compile("closing"))

    server.kill()
    for shown, prefix in ((page, ""), (watcher.page, "watch-")):
        expect(shown.locator(f"#{prefix}time-left")).to_have_text("unknown")
    expect(page.locator("body")).not_to_have_class(re.compile("closing"))
    window.play("r3-f")
    time.sleep(2)
    sockets = page.evaluate("sockets")
    time.sleep(8)
    assert page.evaluate("sockets") == sockets  # browsers delay sockets that keep failing

    server.start()
    expect(page.locator("#toast")).to_have_text("The site was away, and the clock stood still.")
    window.stored_game(race_id, 1)
    moved_s = window.api(f"/races/{race_id}")["players"][0]["best_ms"] / 1000
    for shown, selector in ((page, "#clock"), (watcher.page, "#watch-clock")):
        assert abs(seconds_on(shown, selector) - moved_s) < 6
    assert seconds_on(page, "#time-left") > 10
    window.stop()
    expect(page.locator("#caveats")).to_contain_text("The site was down")


def test_a_lobby_shows_the_start_that_an_outage_has_moved(open_window, own_server):
    server = own_server(NOTICES_OUTAGES).start()
    window, ann = open_window(server.url), Client.guest(server.url, "Ann")
    race = ann.post("/races", {"scheduled_at": in_a_while(18)})
    window.page.goto(race["url"])
    expect(window.button("Join the race")).to_be_visible()
    server.kill()
    time.sleep(3)
    server.start()
    expect(window.page.locator("#toast")).to_contain_text("The start has moved")
    moved = ann.get(f"/races/{race['id']}")["scheduled_at"]
    expect(window.page.locator("#schedule time")).to_have_attribute("datetime", moved)


def test_the_servers_clock_is_followed_when_it_steps_either_way(window):
    window.page.goto("/")
    errors = window.page.evaluate("""async () => {
        const base = document.querySelector("script[src$='/home.js']").src;
        const { ServerClock } = await import(new URL("live/server-clock.js", base));
        const clock = new ServerClock();
        return [[0, 2], [-2000, 40], [30_000, 80]].map(([step, roundTrip]) => {
            clock.observe(new Date(Date.now() + step).toISOString(), roundTrip);
            return Math.abs(clock.now() - Date.now() - step);
        });
    }""")
    assert max(errors) < 500
