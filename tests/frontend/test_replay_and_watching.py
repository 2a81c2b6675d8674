import secrets

from playwright.sync_api import expect

from tests.support import web
from tests.support.browser import PHONE
from tests.support.clients import Client, running_race
from tests.support.lines import CLEARLY_WON, WIN
from tests.support.needs import eventually


def test_the_chart_marks_what_mattered_and_seeks(window, finished_race):
    page = window.page
    page.goto(f"/races/{finished_race}/replay")
    page.get_by_label("The chart shows").select_option("Cards up")
    expect(page.locator(".chart .line")).to_have_count(2)
    expect(page.locator(".mark.base text")).to_have_text(["J", "J"])
    expect(page.locator(".mark.undo")).to_have_count(1)
    expect(page.locator(".mark.parting title")).to_have_text("the games first differed at move 2")
    page.locator(".mark.lost").click(timeout=90_000)
    expect(page.locator(".caption").last).to_contain_text("Draw")
    page.get_by_label("Player", exact=True).first.select_option("Bob")
    expect(page.locator("#hindsight")).to_contain_text("move", ignore_case=True)
    page.get_by_label("Whose game").select_option("Ann’s game")
    page.locator("#chart").click(position={"x": 5, "y": 20})
    expect(page.locator(".caption").first).to_contain_text("The deal")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".caption").first).to_contain_text("Move 1 of")


def test_a_link_to_a_moment_and_trying_from_it(window, finished_race, anyone):
    window.page.goto(f"/races/{finished_race}/replay?player=0&move=8")
    expect(window.page.locator(".caption").first).to_contain_text("Move 8 of")
    window.button("Try from here Ann’s game").click()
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
    page = web.get(f"{server.url}/races/{race_id}/replay").text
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
    first, *others = (Client.guest(server.url) for _ in range(64))
    window.page.goto(f"/races/{(race_id := running_race(first, *others, grace_s=0))}")
    rows = window.page.locator("#watch-progress li")
    expect(rows).to_have_count(64)
    expect(rows.last).to_be_in_viewport(ratio=1)

    with first.socket(race_id) as socket:
        socket.play(WIN)
    places = window.page.locator("#standings tr")
    expect(places).to_have_count(64)
    expect(places.last).to_be_in_viewport(ratio=1)


def test_open_boards_are_shown_to_spectators(window, ann, bob):
    race_id = running_race(ann, bob, open_boards=True)
    ann.play(race_id, ["r3-f"])
    window.page.goto(f"/races/{race_id}")
    window.expect_top("f1", "JH")
    ann.play(race_id, ["draw"], first=2)
    window.expect_top("w", "7C")


def test_open_boards_follow_the_leaders_until_one_is_chosen(window, server):
    players = [Client.guest(server.url) for _ in range(4)]
    race_id = running_race(*players, open_boards=True)
    window.page.goto(f"/races/{race_id}")
    screens = window.page.locator(".watched select")
    players[3].play(race_id, WIN[:10])
    players[2].play(race_id, WIN[:1])
    eventually(
        lambda: {each.input_value() for each in screens.all()} == {players[2].id, players[3].id}
    )
    screens.first.select_option(players[0].id)
    expect(window.page.get_by_label("Follow the leaders")).not_to_be_checked()


def test_a_link_from_a_phone_keeps_the_chosen_player(open_window, finished_race):
    window = open_window(permissions=["clipboard-read", "clipboard-write"], **PHONE)
    page, name = window.page, secrets.token_hex(4)
    page.goto(f"/races/{finished_race}/replay")
    choice = page.get_by_label("Player", exact=True).first
    choice.select_option(label="Bob")
    expect(page.locator("#race-ghost")).to_have_text("Race this game Bob’s game")
    window.button("Copy link to here").click()
    expect(page.locator("#toast")).to_have_text("Copied.")
    page.goto(page.evaluate("navigator.clipboard.readText()"))
    expect(choice).to_have_value("Bob")

    page.get_by_role("link", name="Sign in").click()
    page.get_by_role("link", name="Register").click()
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill("a long enough phrase")
    window.button("Register").click()
    window.button("I have saved them").click()
    expect(choice).to_have_value("Bob")


def test_a_replays_boards_are_asked_for_again_until_they_load(window, finished_race):
    window.page.route("**/replay/boards/*", lambda route: route.abort())
    window.page.goto(f"/races/{finished_race}/replay")
    expect(window.page.locator(".caption").first).to_contain_text("Trying again")
    window.page.unroute("**/replay/boards/*")
    window.expect_top("t1", "TS")


def test_a_copied_win_is_never_shown_as_a_plain_one(window, finished_race):
    page = window.page
    page.goto(f"/races/{finished_race}/replay?player=0&move=125")
    window.button("Try from here Ann’s game").click()
    expect(page.locator("#prompt")).to_contain_text("Practice")
    for move in WIN[125:CLEARLY_WON]:
        window.play(move)
    expect(page.locator("#victory-title")).to_have_text("Cleared, with copied moves")
    window.button("See the result").click()
    expect(page.locator("#result-title")).to_have_text("Cleared, with copied moves")
    expect(page.locator("#caveats")).to_contain_text("first 125 moves were copied")
    page.get_by_role("link", name="Watch the replay").click()
    expect(page.locator("#badge")).to_have_text("✓ Verified, with copied moves")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the replay").click()
    page.goto("/verify")
    page.locator("#file").set_input_files(download.value.path())
    expect(page.locator("#headline")).to_have_text("✓ Verified, with copied moves")
    expect(page.locator("#caveats li")).to_have_count(2)
