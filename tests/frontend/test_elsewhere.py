"""The overlay, and the replay in another site's frame."""

from playwright.sync_api import expect

from tests.support import web
from tests.support.clients import Client, in_a_while, running_race


def test_the_overlay_follows_a_player_from_race_to_race(window, server, ann, bob):
    page, mallory = window.page, Client.guest(server.url, "<b>Mal</b>")
    stage, rows = page.locator("#stage"), page.locator("#progress li")
    page.goto(f"/overlay/{ann.id}")
    expect(stage).to_contain_text("next race")
    backgrounds = (
        "[document.documentElement, document.body].map(e => getComputedStyle(e).backgroundColor)"
    )
    assert page.evaluate(backgrounds) == ["rgba(0, 0, 0, 0)"] * 2

    first = running_race(bob, ann, public=True)
    ann.play(first, ["r1-f"])
    expect(rows.locator(".name")).to_have_text(["Ann", "Bob"])
    expect(rows.locator(".score")).to_have_text(["1", "0"])
    running_race(ann, mallory)  # by link
    ann.play(first, ["stop"], first=2)
    bob.play(first, ["stop"])
    expect(stage).to_contain_text("is 1st of 2")

    running_race(mallory, ann, public=True)
    expect(rows.locator(".name")).to_have_text(["Ann", "<b>Mal</b>"])
    page.reload()
    expect(stage).to_have_text("Racing")


def test_the_overlay_rests_until_a_scheduled_race_is_near(window, ann):
    ann.post("/races", {"public": True, "scheduled_at": in_a_while(7 * 86_400)})
    window.page.clock.install()
    window.page.goto(f"/overlay/{ann.id}")
    window.page.wait_for_timeout(1000)  # for the socket to tell of the race
    window.page.clock.fast_forward(16_000)
    expect(window.page.locator("#overlay")).to_have_css("opacity", "0")
    ann.post("/races", {"public": True, "scheduled_at": in_a_while(300)})
    expect(window.page.locator("#stage")).to_have_text("In the lobby")
    expect(window.page.locator("#overlay")).to_have_css("opacity", "1")


def test_an_address_from_settings_shows_races_by_link_until_it_is_revoked(window, open_window):
    window.solo()
    window.page.goto("/settings")
    window.button("Make an address for all my races").click()
    obs = open_window().page
    obs.goto(window.page.locator("#secret").input_value())
    expect(obs.locator("#progress li")).to_have_count(1)

    window.button("Revoke Stream overlay").click()
    for _ in ("at once", "after a reload"):
        expect(obs.get_by_text("only public races are shown")).to_be_visible()
        expect(obs.locator("#progress li")).to_have_count(0)
        obs.reload()


def test_another_site_embeds_a_replay_and_no_other_page(window, server, finished_race, elsewhere):
    page = window.page
    window.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"/races/{finished_race}/replay")
    expect(page.locator("#badge")).to_have_text("✓ Verified")
    window.button("Copy code to embed it").click()
    expect(page.locator("#toast")).to_have_text("Copied.")
    code = page.evaluate("navigator.clipboard.readText()")
    page.goto(f"{elsewhere}/page.html")
    page.set_content(code)
    frame = page.frame_locator("iframe")
    expect(frame.locator(".caption").first).to_contain_text("The deal")
    frame.get_by_role("button", name="Step forward").click()
    expect(frame.locator(".caption").first).to_contain_text("Move 1 of")

    for path in ("/", "/settings", "/oauth/authorize", f"/races/{finished_race}/replay"):
        headers = web.get(server.url + path).headers
        assert headers["X-Frame-Options"] == "DENY"
        assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]


def test_an_embedded_race_that_has_no_replay_says_why(server, ann):
    for race_id, words in [(running_race(ann), "not finished"), ("none", "no race")]:
        page = web.get(f"{server.url}/races/{race_id}/replay/embed")
        assert words in page.text
        assert "frame-ancestors" not in page.headers["Content-Security-Policy"]
        assert not {"X-Frame-Options", "Set-Cookie"} & {name.title() for name in page.headers}


def test_an_embed_names_a_renamed_player_as_the_replay_does(window, ann, bob):
    race_id = running_race(ann, bob)
    for player in (ann, bob):
        player.play(race_id, ["stop"])
    assert ann.send("PATCH", "/me", {"name": "Zelda"}).is_success
    window.page.goto(f"/races/{race_id}/replay/embed")
    expect(window.page.locator(".screen option").first).to_have_text("Ann")
    expect(window.page.locator("h1")).to_have_text("Ann vs Bob · Duchess race")
    assert "Zelda" not in window.page.content()
    for path, shown, other in [("/replay", "Ann", "Zelda"), ("", "Zelda", "Ann")]:
        window.page.goto(f"/races/{race_id}{path}")
        expect(window.page.locator("#legend li").first).to_have_text(shown)
        assert other not in window.page.title() + window.page.locator("main").inner_text()


def test_an_embed_plays_in_a_sandbox(window, server, finished_race, elsewhere):
    window.page.goto(f"{elsewhere}/page.html")
    address = f"{server.url}/races/{finished_race}/replay/embed"
    window.page.set_content(f'<iframe sandbox="allow-scripts" src="{address}" height="560">')
    frame = window.page.frame_locator("iframe")
    frame.get_by_role("button", name="Play", exact=True).click()
    expect(frame.locator(".caption").first).to_contain_text("52 cards")
