import re
import secrets
from pathlib import Path

from playwright.sync_api import expect

from tests.support import web


def fill_in(window, action, name, password):
    window.page.get_by_label("Name").fill(name)
    window.page.get_by_label("Password").fill(password)
    window.button(action).click()


def test_a_guest_registers_signs_out_and_signs_in_with_their_races(window):
    name, page = f"Zoë {secrets.token_hex(3)}", window.page
    window.solo()
    window.stop()
    page.get_by_role("link", name="New race").click()
    page.get_by_role("link", name="Register").click()
    fill_in(window, "Register", name, "short")
    expect(page.get_by_role("alert").first).to_contain_text("too short")
    fill_in(window, "Register", name, "a long enough phrase")
    window.button("I have saved them").click()
    window.button("Sign out").click()
    expect(page.get_by_text("Your races and their replays will be here.")).to_be_visible()

    page.get_by_role("link", name="Sign in").click()
    fill_in(window, "Sign in", name, "the wrong phrase")
    expect(page.get_by_role("alert")).to_contain_text("do not match")
    fill_in(window, "Sign in", name.upper(), "a long enough phrase")
    expect(page.locator(".race-list a", has_text=name)).to_contain_text("Replay")


def test_a_public_race_is_joined_from_the_home_page(window, ann):
    race = ann.post("/races", {"public": True})
    window.page.goto("/")
    window.page.locator(f'a[href="/races/{race["id"]}"]').click()
    window.button("Join the race").click()
    expect(window.button("Ready")).to_be_visible()
    window.page.get_by_label("Your name").fill("Renamed")
    window.button("Ready").click()
    expect(window.page.locator("#roster li", has_text="Renamed")).to_contain_text("Ready")
    window.button("Leave").click()
    window.page.wait_for_url("/")
    assert len(ann.get(f"/races/{race['id']}")["players"]) == 1


def test_a_bad_option_is_explained(window):
    window.page.goto("/")
    window.page.get_by_text("Options", exact=True).click()
    window.page.get_by_label("Seed").fill("pysol:x")
    window.button("Play solo").click()
    expect(window.page.locator("#toast")).to_contain_text("game number")


def test_odd_addresses(server):
    assert web.get(f"{server.url}/races/%00").status_code == 404
    assert web.get(f"{server.url}/learn/").headers["Location"] == "/learn"


def test_a_compressed_file_arrives_whole_and_is_then_cached(window, server):
    path = "/static/frontend/css/site.css"
    window.page.goto("/")
    received = window.page.evaluate(f"fetch('{path}').then(response => response.text())")
    assert received == Path(f"frontend{path}").read_text()
    first = web.get(server.url + path)
    for encoding in ("gzip", "br"):
        packed = web.get(server.url + path, headers={"Accept-Encoding": encoding})
        assert (packed.headers["Content-Encoding"], packed.text) == (encoding, received)
    assert (
        web.get(server.url + path, headers={"If-None-Match": first.headers["ETag"]}).status_code
        == 304
    )
    plain = web.get(server.url + path, headers={"Accept-Encoding": "", "If-None-Match": '"old"'})
    assert (plain.text, "Content-Encoding" in plain.headers) == (received, False)


def test_a_repeat_visit_asks_for_no_static_file(window, ann):
    fetched = """performance.getEntriesByType("resource")
        .filter(each => each.name.includes("/static/") && each.transferSize).length"""
    counts = []
    for _ in range(2):
        window.page.goto(ann.post("/races")["url"], wait_until="networkidle")
        counts.append(window.page.evaluate(fetched))
    assert counts[0] > 30
    assert counts[1] == 0


def test_only_this_versions_address_is_cached_for_good(server):
    [path] = re.findall(r"/static/\w+/frontend/css/site.css", web.get(server.url).text)
    assert "immutable" in web.head(server.url + path).headers["Cache-Control"]
    for other in ("/static/frontend/css/site.css", "/static/0123456789ab/admin/css/base.css"):
        assert web.get(server.url + other).headers["Cache-Control"] == "no-cache"
    assert web.get(f"{server.url}/static/%2e%2e/config/settings.py").status_code == 404
