"""A visit to every page and state, for checks and screenshots."""

import secrets

from playwright.sync_api import expect

from games.training.puzzles.shipped import shipped_puzzles

from .clients import Client, in_a_while, play_contest, running_race
from .competitions import Club, beat, finish_in_order, local_time
from .lines import OTHER_SEED, OTHER_START, UP_TO_THE_SWEEP, WIN
from .needs import eventually
from .oauth import App


def race_with_a_story(url):
    """Play a race that one player wins and the other throws away, and return its id."""
    ann, bob = Client.guest(url, "Ann"), Client.guest(url, "Bob")
    race_id = running_race(ann, bob)
    losing = [WIN[0], "draw", "undo", *["draw"] * 36, "redeal", *["draw"] * 36, "stop"]
    for seq, move in enumerate(WIN, 1):
        ann.play(race_id, [move], first=seq)
        bob.play(race_id, losing[seq - 1 : seq], first=seq)
    return race_id


def tour(window, url, finished_race):
    """Visit every page and state, yielding each one's name while the window shows it."""
    page = window.page

    def visit(path, landmark="h1"):
        page.goto(path)
        expect(page.locator(landmark).first).to_be_attached(timeout=90_000)

    for name, path in [
        ("home", "/"),
        ("sign-in", "/sign-in"),
        ("recover", "/recover"),
        ("verify", "/verify"),
        ("bots-ladder", "/leaderboard?bots=true"),
        ("not-found", "/races/none"),
    ]:
        visit(path)
        yield name
    visit("/api/docs", "[data-tag]")
    page.locator('[data-tag="races"]').click()
    yield "reference"
    for name, path in [("learn", "/learn"), ("guide", "/learn/first-deal")]:
        visit(path, ".hinted")
        yield name
    visit("/register?next=/settings")
    window.field("Name").fill(f"Zoë {secrets.token_hex(2)}")
    window.field("Password").fill("a long enough phrase")
    yield "register"
    window.button("Register").click()
    expect(page.locator(".codes")).to_be_visible()
    yield "recovery-codes"
    window.button("I have saved them").click()
    window.field("What is it for?").fill("My bot")
    window.button("Make a token").click()
    expect(page.locator("#tokens li")).to_be_visible()
    yield "settings"
    app = App(url)
    visit(str(app.link(client_id="none")))
    yield "consent-refused"
    visit(str(app.link()))
    yield "consent"
    visit(f"/races/{finished_race}/replay/embed", ".card")
    yield "embed"
    streamer = Client.guest(url, "Ann")
    streamer.play(running_race(streamer, Client.guest(url, "Bob"), public=True), WIN[:40])
    visit(f"/overlay/{streamer.id}", "#progress li")
    yield "overlay"
    visit(f"/players/{streamer.id}/report")
    yield "report"

    rival = Client.guest(url, "Ann")
    race_id = window.open_race("Race a friend", countdown_s=5)
    expect(window.button("Ready")).to_be_visible()
    yield "lobby"
    for action in ("join", "ready"):
        rival.post(f"/races/{race_id}/{action}")
    window.button("Ready").click()
    expect(page.locator("#countdown")).to_be_visible()
    yield "countdown"
    expect(page.locator(".marked")).to_have_count(4)
    yield "base"
    window.send_moves(race_id, WIN[:48])
    rival.play(race_id, [*WIN[:12], "stop"])
    window.expect_top("t3", "5D")
    window.settle()
    yield "table"
    window.button("Help and preferences").click()
    yield "help"
    window.button("Close").click()
    window.stop()
    expect(page.locator("#bases li")).to_have_count(4, timeout=90_000)
    window.settle()
    yield "result"

    visit(f"/races/{finished_race}/replay?player=0&move=60", ".mark.lost")
    yield "replay"
    others = [Client.guest(url, name) for name in ("Bob", "Cat", "Dan")]
    watched = running_race(rival, *others, open_boards=True)
    for count, player in zip((30, 12, 9, 1), (rival, *others), strict=True):
        player.play(watched, WIN[:count])
    visit(f"/races/{watched}", "[data-card]")
    yield "watch"
    cancelled = rival.post("/races")["id"]
    rival.post(f"/races/{cancelled}/leave")
    visit(f"/races/{cancelled}", "#cancelled:visible")
    yield "cancelled"
    yield from _competing(window, url, visit)
    yield from _club_night(window, url, visit)
    yield from reaching(window, url, visit)
    yield from alone(window, visit)
    yield from a_club(window, url, visit)
    yield from tournaments(window, url, visit)


def alone(window, visit):
    page, (puzzle_id, puzzle) = window.page, next(iter(shipped_puzzles().items()))
    race_id = window.open_race("Race a bot", countdown_s=0)
    window.at_the_board()
    window.send_moves(race_id, UP_TO_THE_SWEEP)
    expect(page.locator("#victory .tile").first).to_be_visible()
    yield "victory"
    window.open_race("Play with no clock")
    window.at_the_board()
    window.play(WIN[0])
    yield "untimed"
    visit("/")
    yield "home-regular"
    visit(f"/puzzles/{puzzle_id}", "[data-chip]")
    yield "puzzle"
    window.play(puzzle["trap"])
    expect(page.locator(".needed").first).to_be_attached()
    yield "puzzle-failed"
    visit("/progress", ".bars")
    yield "progress"


def _competing(window, url, visit):
    page, rival = window.page, Client.account(url, f"Rosalind {secrets.token_hex(2)}")
    source = running_race(rival, public=True, seed=OTHER_SEED)
    rival.play(source, [*OTHER_START, "stop"])

    visit("/quick", "#ghost-offer:visible")
    yield "quick"
    race_id = eventually(lambda: rival.post("/queue")["race"])
    expect(page.get_by_role("heading", name=window.words("Opponent found"))).to_be_visible()
    yield "paired"
    rival.post(f"/races/{race_id}/ready")
    window.button("Ready").click()
    expect(page.locator(".marked")).to_have_count(4)
    window.send_moves(race_id, ["r1-f", "stop"])
    rival.play(race_id, ["stop"])
    rival.post(f"/races/{race_id}/rematch")
    expect(window.button("Accept the rematch")).to_be_visible()
    window.settle()
    expect(page.locator("#rating-line")).to_contain_text(window.words("A rematch is not rated."))
    yield "rated-result"

    visit(f"/challenge/{source}/{rival.id}")
    yield "ghost-link"
    window.button("Race the ghost").click()
    expect(page.locator("#progress li", has_text=window.words("ghost"))).to_be_visible()
    yield "ghost"

    daily = rival.post("/daily")["id"]
    rival.post(f"/races/{daily}/ready")
    rival.play(daily, ["r2-f", "stop"])
    visit("/daily")
    yield "daily"
    window.button("Play").click()
    expect(page.locator(".marked")).to_have_count(4)
    window.send_moves(page.url.rsplit("/", 1)[1], ["r1-f", "stop"])
    expect(page.locator("#still-sealed")).to_be_visible()
    yield "daily-result"
    window.link("See the table and share").click()
    expect(window.button("Share my result")).to_be_visible()
    yield "daily-played"
    for name, path in [
        ("leaderboard", "/leaderboard"),
        ("profile", f"/players/{window.api('/me')['id']}"),
    ]:
        visit(path)
        yield name


def _club_night(window, url, visit):
    page = window.page
    visit("/series")
    yield "new-series"
    window.field("I play too").uncheck()
    window.field("Seats").fill("3")
    window.button("Open a club night").click()
    expect(page.locator("#news")).to_contain_text(
        window.words("Waiting for players. Send them the link.")
    )
    path = f"/series/{page.url.rsplit('/', 1)[1]}"
    *players, late = (Client.guest(url, name) for name in ("Ann", "Bob", "Cat", "Dan"))
    for player in (*players, late):
        [race_id] = player.post(f"{path}/join")["races"]
    players[0].post(f"/races/{race_id}/ready")
    expect(window.button("Admit %(name)s", name="Dan")).to_be_visible()
    yield "series-lobby"
    window.button("Start the round").click()
    window.button("Start anyway").click()
    expect(page.locator("#progress li")).to_have_count(3)
    players[0].play(race_id, ["r1-f", "stop"])
    yield "series-round"
    for player in players[1:]:
        player.play(race_id, ["stop"])
    window.button("End the series").click()
    window.button("End it").click()
    expect(page.locator("#news")).to_contain_text("Ann")
    yield "series-over"


def reaching(window, url, visit):
    page, rival = window.page, Client.account(url, f"Marguerite {secrets.token_hex(2)}")
    visit("/players?name=marg", "#found li")
    yield "players"
    visit(f"/players/{rival.id}/challenge")
    yield "new-challenge"
    window.button("Send the challenge").click()
    expect(window.page.locator("#answers")).to_have_text(window.words("Withdraw"))
    yield "challenge"
    window.button("Withdraw").click()
    visit(f"/players/{rival.id}")
    rival.post("/challenges", {"to": window.api("/me")["id"]})
    expect(window.button("Accept")).to_be_visible()
    yield "inbox"

    visit("/contests")
    yield "new-contest"
    contest = rival.post("/contests", {"closes_at": in_a_while(), "countdown_s": 0, "name": "Cup"})
    play_contest(rival, contest["id"], ["r1-f", "stop"])
    visit(contest["url"], "#enter:visible")
    window.button("Decline").click()
    yield "contest"
    window.button("Play now").click()
    rival.post("/challenges", {"to": window.api("/me")["id"]})
    expect(page.locator("#progress li", has_text="Marguerite")).to_be_visible()
    expect(page.locator("#inbox-badge")).to_be_visible()
    yield "contest-game"
    page.locator("#inbox-badge").click()
    window.button("Decline").click()
    window.stop()
    expect(page.locator("#bases li")).to_have_count(4, timeout=90_000)
    yield "contest-result"
    visit(contest["url"], "#to-replay:visible")
    yield "contest-over"
    visit(rival.post("/races", {"scheduled_at": in_a_while(86400)})["url"], "#join:visible")
    yield "scheduled"


def a_club(window, url, visit):
    page, other = window.page, Club(url)
    other.organiser.call("PATCH", other.path, {"name": "Cup"})
    visit(other.view["invite_url"])
    yield "club-invitation"
    visit("/clubs")
    window.field("Name of the club").fill("Cup")
    yield "clubs"
    window.button("Start the club").click()
    window.link("Plan a season").click()
    page.locator("[name=first_at]").fill(local_time(days=2)[:16])
    page.locator("[name=rounds]").fill("1")
    page.locator("[name=best_of]").fill("1")
    page.locator("[name=final_size]").select_option("2")
    page.locator("summary").first.click()
    yield "new-season"
    window.button("Plan the season").click()
    expect(page.locator("#club-table h2")).to_be_visible()

    path = f"/clubs/{page.url.rsplit('/', 1)[1]}"
    club, [season] = window.api(path), window.api(f"{path}/seasons")["results"]
    players = [Client.guest(url, name) for name in ("Ann", "Bob", "Cat", "Dan")]
    for player in players:
        player.post(f"{path}/join", {"invite": club["invite"]})
    for number, order in [(1, players[:3]), (2, players[::-1])]:
        series_id = window.post(f"/seasons/{season['id']}/nights/{number}/open")["nights"][
            number - 1
        ]["series"]
        for player in order:
            [race_id] = player.post(f"/series/{series_id}/join")["races"]
        if number == 2:
            visit(f"/series/{series_id}", "#start:visible")
            yield "night"
        window.post(f"/races/{race_id}/start")
        eventually(lambda race_id=race_id: window.api(f"/races/{race_id}")["status"] == "running")
        finish_in_order(race_id, order)

    visit(season["url"], ".moved")
    page.locator("#night-3 summary").click()
    yield "season"
    visit(f"{season['url']}/projector")
    yield "season-projector"
    visit(path)
    page.locator("#announce summary").click()
    page.locator("textarea").fill("Cup")
    window.button("Pin it").click()
    expect(page.locator(".pinned")).to_be_visible()
    for summary in (".manage summary", "#club-settings summary", "#add-member summary"):
        page.locator(summary).first.click()
    window.field("Their name").fill("Ann")
    yield "club"
    window.button("Make their code").click()
    expect(page.locator("#code")).to_be_visible()
    yield "code-sheet"
    visit("/code")
    yield "code"


def tournaments(window, url, visit):
    page, players = window.page, [Client.guest(url, name) for name in ("Ann", "Bob", "Cat", "Dan")]
    visit("/tournaments/knockout")
    yield "new-knockout"
    window.button("Open it").click()
    window.button("Join the tournament").click()
    expect(page.locator("#standings tr")).to_have_count(1)
    cup = page.url.rsplit("/", 1)[1]
    for player in players:
        player.post(f"/tournaments/{cup}/join")
    expect(page.locator("#standings tr")).to_have_count(5)
    yield "knockout-seeds"
    window.button("Start now").click()
    expect(page.locator(".match.live").first).to_be_visible()
    yield "bracket"
    players[3].post(f"/tournaments/{cup}/leave")
    expect(page.locator("#ready-by")).not_to_be_empty()
    yield "tournament-lobby"
    window.post(f"/tournaments/{cup}/stop")

    host = players[0]
    body = {"format": "arena", "minutes": 30, "name": "Cup", "public": True, "countdown_s": 0}
    arena = host.post("/tournaments", body)["id"]
    for player in players[:2]:
        player.post(f"/tournaments/{arena}/join")
    host.post(f"/tournaments/{arena}/start")
    for _ in range(2):
        beat(*players[:2], arena)
    page.wait_for_url(f"/tournaments/{cup}")
    visit(f"/tournaments/{arena}", "#join:visible")
    yield "arena"
    host.post(f"/tournaments/{arena}/stop")
    expect(page.locator("#podium")).to_be_visible()
    yield "podium"
    visit("/tournaments")
    yield "tournaments"
