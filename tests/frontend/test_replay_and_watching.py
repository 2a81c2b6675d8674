import httpx
from playwright.sync_api import expect

from tests.support.clients import Client, running_race
from tests.support.lines import WIN


def test_the_chart_marks_what_mattered_and_seeks(window, finished_race):
    page = window.page
    page.goto(f"/races/{finished_race}/replay")
    expect(page.locator(".chart .line")).to_have_count(2)
    expect(page.locator(".mark.base text")).to_have_text(["J", "J"])
    expect(page.locator(".mark.undo")).to_have_count(1)
    expect(page.locator(".mark.parting title")).to_have_text("the games first differed at move 2")
    page.locator(".mark.lost").click(timeout=90_000)
    expect(page.locator(".caption").last).to_contain_text("draw")
    expect(page.locator("#turning-points li").last).to_contain_text("move", ignore_case=True)
    page.locator("#chart").click(position={"x": 5, "y": 20})
    expect(page.locator(".caption").first).to_contain_text("The deal")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".caption").first).to_contain_text("Move 1 of")


def test_a_link_to_a_moment_and_trying_from_it(window, finished_race, anyone):
    window.page.goto(f"/races/{finished_race}/replay?player=0&move=8")
    expect(window.page.locator(".caption").first).to_contain_text("Move 8 of")
    window.button("Try from here").click()
    expect(window.page.locator("#prompt")).to_contain_text("Practice")
    window.expect_top("t4", "8S")
    window.stop()
    expect(window.page.locator("#result-title")).to_be_visible()
    replay = anyone.get(f"/races/{window.page.url.rsplit('/', 1)[1]}/replay")
    assert replay["players"][0]["moves"][:8] == [[move, 0] for move in WIN[:8]]
    assert (replay["practice"]["seq"], anyone.post("/replays/verify", replay)["verified"]) == (
        8,
        True,
    )


def test_a_link_unfurls_with_names_as_text(server, bob):
    race_id = running_race(host := Client.guest(server.url, '"><b>Zoë'), bob)
    host.play(race_id, ["r1-f", "stop"])
    bob.play(race_id, ["stop"])
    page = httpx.get(f"{server.url}/races/{race_id}/replay").text
    assert 'og:title" content="&quot;&gt;&lt;b&gt;Zoë vs Bob · Duchess race"' in page
    assert "2. Bob, 0 of 52 cards." in page


def test_the_lobby_tells_its_host_that_someone_came(window, bob):
    race_id = window.open_race("Race a friend")
    expect(window.page.get_by_alt_text("A QR code of the link")).to_be_visible()
    assert window.page.request.get(f"/races/{race_id}/qr.svg").text().count("<path") == 2
    bob.post(f"/races/{race_id}/join")
    expect(window.page).to_have_title("● Bob is here · Duchess Race")


def test_64_players_fit_a_projector(open_window, server):
    window = open_window(viewport={"width": 1280, "height": 720})
    window.page.goto(f"/races/{running_race(*(Client.guest(server.url) for _ in range(64)))}")
    rows = window.page.locator("#watch-progress li")
    expect(rows).to_have_count(64)
    expect(rows.last).to_be_in_viewport(ratio=1)


def test_open_boards_are_shown_to_spectators(window, ann, bob):
    race_id = running_race(ann, bob, open_boards=True)
    ann.play(race_id, ["r3-f"])
    window.page.goto(f"/races/{race_id}")
    window.expect_top("f1", "JH")
    ann.play(race_id, ["draw"], first=2)
    window.expect_top("w", "7C")
