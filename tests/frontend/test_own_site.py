"""A site with a name of its own, which is by invitation."""

import pytest
from playwright.sync_api import expect

from tests.support import web
from tests.support.browser import PHONE
from tests.support.clients import running_race
from tests.support.invitations import INVITED, invite, invited_guest
from tests.support.lines import WIN

NAME = "Zoë’s <b>“Friday”</b> & Saturday Patience"[:40]


@pytest.fixture
def closed(own_server):
    server = own_server(INVITED | {"DUCHESS_SITE_NAME": NAME})
    server.env["DUCHESS_PUBLIC_URL"] = server.url
    return server.start()


def test_a_stranger_with_a_races_link_is_led_through_an_invitation_to_it(closed, open_window):
    link, host, friend = invite(closed), open_window(closed.url), open_window(closed.url, **PHONE)
    host.page.goto(f"{link}).")
    host.field("Your name").fill("admin")
    host.button("Come in").click()
    expect(host.page.get_by_role("alert")).to_contain_text("name")
    host.field("Your name").fill("Ann")
    host.button("Come in").dblclick()
    expect(host.page).to_have_title(NAME)
    expect(host.page.locator("main")).not_to_contain_text("no sign-up")
    host.open_race("Race a friend")
    expect(host.page.locator("#invite")).to_contain_text("only for those who have joined")

    page = friend.page
    page.goto(host.page.locator("#link").input_value())
    expect(page).to_have_title(f"Sign in · {NAME}")
    expect(page.locator(".brand")).to_have_text(NAME)
    expect(page.get_by_role("link", name="Leaderboard")).to_have_count(0)
    page.get_by_role("link", name="Use your invitation").click()
    for pasted in ("nonsense", link):
        expect(page.get_by_role("alert")).to_contain_text("invitation")
        friend.field("Your invitation’s link").fill(pasted)
        friend.button("Use it").click()
    friend.field("Your name").fill("Bob")
    friend.button("Come in").click()
    friend.button("Join the race").click()
    expect(host.page).to_have_title(f"● Bob is here · {NAME}")


def test_an_invitation_in_a_second_tab_leads_home(closed, open_window):
    link, window = invite(closed), open_window(closed.url)
    tabs = [window.page, window.context.new_page()]
    for tab in tabs:
        tab.goto(link)
    for tab, name in zip(tabs, ["Ann", "Anne"], strict=True):
        tab.get_by_label("Your name").fill(name)
        tab.get_by_role("button", name="Come in").click()
        expect(tab.locator("main")).to_contain_text("You play as Ann,")
    expect(window.page.locator(".site-notice")).to_have_text("You play as Ann, a guest.")
    assert web.post(link, data={"name": "Forged"}).status_code == 403


def test_an_invitation_for_one_makes_one_account(closed, open_window):
    link, window = invite(closed, "--uses", "1"), open_window(closed.url)
    assert window.page.goto("/register").status == 403
    window.page.goto(link)
    window.page.get_by_role("link", name="register with a password").click()
    window.field("Name").fill("Gran")
    window.field("Password").fill("a long enough phrase")
    window.button("Register").dblclick()
    window.button("I have saved them").click()
    window.page.goto(link)
    expect(window.button("Race a friend")).to_be_visible()
    assert "used up" in web.get(link).text


def test_a_clubs_link_admits_to_the_site_and_the_club_at_once(closed, open_window):
    ann, window = invited_guest(closed, invite(closed), "Ann"), open_window(closed.url)
    window.page.goto(ann.post("/clubs", {"name": "Tuesdays", "time_zone": "UTC"})["invite_url"])
    window.field("Your name").fill("Margaret")
    window.button("Join the club").click()
    expect(window.page.locator("main")).to_contain_text("Ann")


def test_an_overlay_needs_its_key_and_then_follows_the_race(closed, open_window):
    ann, window = invited_guest(closed, invite(closed), "Ann"), open_window(closed.url)
    key = ann.post("/me/tokens", {"name": "Stream", "scopes": ["overlay"]})["token"]
    assert web.get(f"{closed.url}/overlay/{ann.id}?key=wrong").status_code == 302
    window.page.goto(f"/overlay/{ann.id}?key={key}")
    race_id = running_race(ann)
    expect(window.page.locator("#stage")).to_have_text("Racing")
    ann.play(race_id, WIN[:1])
    expect(window.page.locator("#progress .score")).to_have_text("1")


def test_no_page_or_file_has_the_default_name(closed, open_window):
    window = open_window(closed.url)
    window.page.goto(invite(closed))
    window.field("Your name").fill("Ann")
    window.button("Come in").click()
    manifest = window.page.locator("link[rel=manifest]").get_attribute("href")
    assert window.page.request.get(manifest).json()["short_name"] == NAME
    for path in ("/", "/learn", "/daily", "/races/none", "/admin/login/", "/shells/rematch"):
        assert "Duchess Race" not in window.page.request.get(path).text()


@pytest.mark.parametrize(("language", "scheme"), [("en", "dark"), ("de", "light"), ("fr", "light")])
def test_a_strangers_pages_fit_a_phone_and_pass_axe(closed, open_window, language, scheme):
    window = open_window(closed.url, locale=language, color_scheme=scheme, **PHONE)
    for path in ("/", "/join", invite(closed)):
        window.page.goto(path)
        assert (path, window.axe_violations(), window.scrolls_sideways()) == (path, [], False)
