"""Clubs, seasons and tournaments in a browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.clients import Client
from tests.support.competitions import Club, finish_in_order, local_time, next_race

PROJECTOR = {"viewport": {"width": 1280, "height": 720}}


def join_by_link(window, link, name):
    window.page.goto(link)
    window.field("Your name").fill(name)
    window.button("Join the club").click()


def test_ten_weeks_and_a_final_take_nine_actions(open_window):
    window = open_window(timezone_id="Europe/Madrid", **PHONE)
    page = window.page
    page.goto("/")
    actions = [
        page.locator(".ways").get_by_role("link", name="Clubs").click,
        lambda: window.field("Name of the club").fill("Tuesdays"),
        window.button("Start the club").click,
        window.link("Plan a season").click,
        lambda: window.field("First night, in Europe/Madrid").fill(
            local_time(days=3)[:11] + "19:00"
        ),
        lambda: window.field("Best nights that count").fill("8"),
        lambda: window.field("A final after the last night").select_option(label="For the top 8"),
        window.button("Plan the season").click,
        window.button("Copy link").click,
    ]
    for act in actions:
        act()
    expect(page.locator("#club-banner")).to_contain_text(re.compile(r"Night 1 starts .*7:00"))
    [season] = window.api(f"/clubs/{page.url.rsplit('/', 1)[1]}/seasons")["results"]
    assert (len(season["nights"]), season["best_of"], season["final_size"]) == (10, 8, 8)
    assert "?invite=" in page.locator("#link").input_value()


def test_a_member_who_opens_the_link_is_in_the_night(open_window, server):
    club, window = Club(server.url, "Bob"), open_window(**PHONE)
    page, [bob] = window.page, club.members
    join_by_link(window, club.view["invite_url"], "Margaret")
    expect(page.locator("#club-banner")).to_contain_text("Nothing is planned")
    season = club.plan(first_at=local_time(minutes=10), rounds=2)  # so it opens at once
    expect(window.button("Not ready after all")).to_be_visible()
    series_id = page.url.rsplit("/", 1)[1]
    [race_id] = bob.post(f"/series/{series_id}/join")["races"]
    club.organiser.post(f"/races/{race_id}/start")
    window.at_the_board()
    window.send_moves(race_id, ["r1-f", "stop"])
    finish_in_order(race_id, [bob])
    expect(page.locator("#offer")).to_contain_text("with those who are ready, or sooner if all are")
    bob.post(f"/races/{bob.get(f'/series/{series_id}')['races'][1]}/ready")
    window.button("Ready").click()
    page.wait_for_url(lambda url: race_id not in url)

    page.goto(f"/series/{series_id}")
    window.link("Tuesdays").click()
    expect(page.locator("#club-table")).to_contain_text("Margaret")
    expect(window.button("Play in this night")).to_be_visible()
    club.organiser.call(
        "PATCH", f"{club.path}/members/{window.api('/me')['id']}", {"role": "removed"}
    )
    expect(page.locator("h1")).to_have_text("No such page")
    assert page.goto(season["url"]).status == 404


def test_a_second_margaret_is_asked_for_an_initial(open_window, server):
    club, window = Club(server.url, "Margaret"), open_window()
    join_by_link(window, club.view["invite_url"] + ").", "Margaret")
    expect(window.page.locator("#namesake")).to_contain_text("shown as Margaret #")
    window.field("Your name").fill("Margaret B")
    club.add(Client.guest(server.url, "Cat"))  # The roster changes while she types.
    expect(window.page.locator("#club-roster")).to_contain_text("Cat")
    window.button("Save").click()
    expect(window.page.locator("#club-roster bdi")).to_have_text(
        ["Olga", "Margaret", "Margaret B", "Cat"]
    )


def test_a_printed_sheet_signs_a_member_in_and_a_new_one_signs_them_out(open_window):
    organiser, tablet = open_window(), open_window(**PHONE)
    page = organiser.page
    page.goto("/clubs")
    organiser.field("Name of the club").fill("Tuesdays")
    organiser.button("Start the club").click()
    page.get_by_text("Add a member who needs help").click()
    organiser.field("Their name").fill("Edith")
    organiser.button("Make their code").click()
    code = page.locator("#code").inner_text()
    page.reload()
    expect(page.locator("#code")).to_have_text(code)

    tablet.page.goto(f"/code#{code}")
    tablet.button("Sign in").click()
    expect(tablet.page.locator("#club-roster bdi")).to_have_text([re.compile("."), "Edith"])
    organiser.link("Back to the club").click()
    page.get_by_label("Manage Edith").click()
    organiser.button("New code").click()
    page.locator("#confirm-yes").click()
    expect(page.locator("#code")).not_to_have_text(code)
    expect(tablet.page.locator("#club-roster")).to_have_count(0)
    tablet.page.goto(f"/code#{code}")
    tablet.button("Sign in").click()
    expect(tablet.page.get_by_role("alert").first).to_contain_text("That code does not work")


def test_an_organiser_moves_and_cancels_nights_on_the_seasons_page(window, server):
    club = Club(server.url)
    join_by_link(window, club.view["invite_url"], "Ann")
    expect(window.page.locator("#club-roster")).to_be_visible()
    club.organiser.call(
        "PATCH", f"{club.path}/members/{window.api('/me')['id']}", {"role": "organiser"}
    )
    season, page = club.plan(), window.page
    page.goto(season["url"])
    page.get_by_label("Change night 1").click()
    page.locator("#night-1 input").fill("2020-01-01T19:00")
    page.locator("#night-1").get_by_role("button", name="Move it").click()
    expect(page.locator("#toast")).to_contain_text("That time has passed")
    page.locator("#night-1").get_by_role("button", name="Cancel the night").click()
    page.locator("#confirm-yes").click()
    expect(page.locator("#season-banner")).to_contain_text("Night 2 starts")
    page.locator("#night-1").get_by_role("button", name="Put it back").click()
    expect(page.locator("#season-banner")).to_contain_text("Night 1 starts")


@pytest.mark.parametrize(
    "options", [{"format": "knockout", "best_of": 3}, {"format": "arena", "minutes": 5}]
)
def test_a_player_goes_from_race_to_race_and_then_to_the_podium(open_window, ann, options):
    window, made = open_window(**PHONE), ann.post("/tournaments", options | {"countdown_s": 0})
    page, path = window.page, f"/tournaments/{made['id']}"
    page.goto(made["url"])
    window.field("Your name").fill("Margaret")
    window.button("Join the tournament").click()
    expect(page.locator("#news")).to_contain_text("You are in")
    for action in ("join", "start"):
        ann.post(f"{path}/{action}")
    race_id = None
    for button in (window.button("Ready"), window.link("Ready for the next race")):
        race_id = next_race(ann, made["id"], but=race_id)
        ann.post(f"/races/{race_id}/ready")
        button.click()
        page.wait_for_url(f"/races/{race_id}")
        window.at_the_board()
        window.send_moves(race_id, ["r1-f", "stop"])
        finish_in_order(race_id, [ann])
        expect(page.locator("#offer")).to_contain_text(re.compile("Your opponent is|you came 1st"))
    if options["format"] == "arena":
        ann.post(f"{path}/stop")
    expect(page.locator("#offer")).to_contain_text("you came 1st")
    window.link("See the tournament").click()
    expect(page.locator("#podium .place-1")).to_contain_text("Margaret")


def test_a_host_seeds_by_hand(window, server):
    page = window.page
    page.goto("/tournaments/knockout")
    window.button("Open it").click()
    expect(window.button("Start now")).to_be_visible()
    for name in ("Ann", "Bob", "Cat"):
        Client.guest(server.url, name).post(f"/tournaments/{page.url.rsplit('/', 1)[1]}/join")
    for order in (["Ann", "Cat", "Bob"], ["Cat", "Ann", "Bob"]):
        window.button("Move up Cat").click()
        expect(page.locator("#standings bdi")).to_have_text(order)
    window.button("Start now").click()
    expect(page.locator(".match").first).to_have_text(re.compile("Cat.*Bye"))


FITS = "() => document.documentElement.scrollHeight <= innerHeight + 1"


@pytest.mark.parametrize("count", [16, 40])
def test_a_projector_shows_a_whole_round_or_table_without_scrolling(open_window, server, count):
    club = Club(
        server.url, *(f"Margaret Robertson {number}" for number in range(count)), listed=True
    )
    season, window = club.plan(), open_window(**PROJECTOR)
    club.play_night(season, 1, club.members)
    cup = club.organiser.post(
        "/tournaments", {"format": "knockout", "season": season["id"], "top": count}
    )
    club.organiser.post(f"/tournaments/{cup['id']}/start")
    for url, landmark in [
        (f"{season['url']}/projector", "#standings tr"),
        (f"{cup['url']}?projector", ".match"),
    ]:
        window.page.goto(url)
        expect(window.page.locator(landmark).last).to_be_in_viewport(ratio=0.9)
        assert window.page.evaluate(FITS)


def test_after_a_walkover_a_player_is_told_and_taken_on_with_nothing_over_ready(
    open_window, server
):
    window, players = open_window(**PHONE), [Client.guest(server.url) for _ in range(3)]
    page, host = window.page, players[0]
    cup = host.post("/tournaments", {"format": "knockout", "countdown_s": 0})["id"]
    page.goto(f"/tournaments/{cup}")
    window.button("Join the tournament").click()
    expect(window.button("Leave")).to_be_visible()
    for player in players:
        player.post(f"/tournaments/{cup}/join")
    host.post(f"/tournaments/{cup}/start")
    expect(page.locator("#ready-by")).not_to_be_empty()
    first = page.url
    for leaver in players[1:]:
        leaver.post(f"/tournaments/{cup}/leave")
    page.wait_for_url(lambda url: "/races/" in url and url != first)
    expect(page.locator("#inbox")).to_contain_text("Your opponent did not play")
    ready, inbox = (page.locator(each).bounding_box() for each in ("#ready", "#inbox"))
    assert ready["y"] + ready["height"] <= inbox["y"]
