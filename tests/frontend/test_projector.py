"""A projector shows every player, however many there are."""

import pytest
from playwright.sync_api import expect

from tests.support.clients import Client

SCREENS = [(1024, 768), (1280, 720), (1920, 1080)]
ALL_ARE_IN_VIEW = """([selector, count]) => {
    const rows = [...document.querySelectorAll(selector)];
    const isInView = (row) => {
        const { left, top, bottom, width } = row.getBoundingClientRect();
        const isOnTop = (y) => row.contains(document.elementFromPoint(left + width / 2, y));
        return isOnTop(top + 2) && isOnTop(bottom - 2);
    };
    return rows.length === count && rows.every(isInView);
}"""


def expect_all_in_view(page, selector, count):
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function(ALL_ARE_IN_VIEW, arg=[selector, count])


@pytest.mark.parametrize("count", [12, 64])
def test_everyone_is_in_view_from_the_lobby_to_the_standings(window, server, count):
    page = window.page
    host, *others = (Client.guest(server.url) for _ in range(count))
    series = host.post("/series", {"rounds": 2, "seats": count, "countdown_s": 0, "grace_s": 0})
    for player in others:
        player.post(f"/series/{series['id']}/join")
    [race_id] = series["races"]
    for player in others[::2]:
        player.post(f"/races/{race_id}/ready")
    page.goto(f"/races/{race_id}")
    expect_all_in_view(page, "#roster li", count)
    host.post(f"/races/{race_id}/start")
    expect_all_in_view(page, "#watch-progress li", count)
    page.goto(series["url"])
    expect_all_in_view(page, "#progress li", count)
    for player in others:
        player.play(race_id, ["r1-f", "stop"])
    host.play(race_id, ["stop"])
    expect_all_in_view(page, "#standings tr", count)
    page.goto(f"/races/{race_id}")
    expect_all_in_view(page, "#standings tr", count)
    expect(page.get_by_role("link", name="Report")).to_have_count(0)


def test_a_host_sees_a_full_lobby_beside_its_link_and_buttons(window, server):
    race_id = window.open_race("Race a friend", seats=64)
    for _ in range(63):
        Client.guest(server.url).post(f"/races/{race_id}/join")
    expect_all_in_view(window.page, "#roster li", 64)
    expect_all_in_view(window.page, "#start, .qr", 2)
