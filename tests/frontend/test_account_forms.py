"""Registering, recovering and signing in, on a slow line and on the way to an app."""

import re
import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.support import web
from tests.support.clients import Client
from tests.support.oauth import PASSWORD, App

NEW = "an even longer phrase"


class Form:
    """One copy of a page's form, in a browser with no scripts."""

    def __init__(self, url, path, *, as_guest=False, **fields):
        self.path, self.browser = path, web.Client(base_url=url, follow_redirects=True)
        if as_guest:
            self.browser.get("/")
            self.browser.post("/guest", headers={"X-CSRFToken": self.browser.cookies["csrftoken"]})
        hidden = re.findall(r'"hidden" name="(\w+)" value="(\w+)"', self.browser.get(path).text)
        self.fields = dict(hidden) | fields

    def send(self, **changes):
        return self.browser.post(self.path, data=self.fields | changes)

    def send_and_lose_the_answer(self):
        url, cookies = self.browser.base_url.join(self.path), dict(self.browser.cookies)
        web.post(url, data=self.fields, cookies=cookies)

    def send_twice(self, how):
        if how == "at once":
            with ThreadPoolExecutor() as pool:
                pool.submit(self.send_and_lose_the_answer)
                return self.send()
        self.send() if how == "after its cookies" else self.send_and_lose_the_answer()
        return self.send()

    @property
    def me(self):
        return self.browser.get("/api/v1/me").json()


twice = pytest.mark.parametrize("how", ["at once", "after a lost answer", "after its cookies"])


def codes_on(page):
    return re.findall(r"<code>([\w-]{19})</code>", page.text)


@twice
@pytest.mark.parametrize("as_guest", [False, True])
def test_registering_twice_makes_one_account_and_shows_its_codes(server, anyone, how, as_guest):
    name = secrets.token_hex(4)
    form = Form(server.url, "/register", as_guest=as_guest, name=name, password=PASSWORD)
    guest_id = form.me.get("id")
    codes = codes_on(form.send_twice(how))
    assert (len(codes), form.me["name"]) == (8, name)
    assert guest_id in (None, form.me["id"])
    assert codes_on(form.browser.get("/register")) == codes
    assert anyone.post("/recover", {"name": name, "code": codes[0], "new_password": NEW})


def test_a_name_is_still_taken_for_anyone_else(server):
    Client.account(server.url, name := secrets.token_hex(4))
    stranger = Form(server.url, "/register", name=name, password=NEW)
    guest = Form(server.url, "/register", as_guest=True, name=name, password=PASSWORD)
    for form in (stranger, guest):
        assert "already has that name" in form.send().text
    assert stranger.send(name="Forged", csrfmiddlewaretoken="").status_code == 403


@twice
def test_recovering_twice_spends_one_code_and_signs_in(server, how):
    owner = Client.account(server.url, name := secrets.token_hex(4))
    [code, *_] = owner.post("/me/recovery-codes", {"password": PASSWORD})["codes"]
    form = Form(server.url, "/recover?next=/settings", name=name, code=code, password=NEW)
    assert "You have 7." in form.send_twice(how).text
    assert form.me == owner.user
    late = Form(server.url, "/recover", name=name, code=code, password=NEW)
    for refused in (late.send(password=f"{NEW}!"), late.send(code="AAAA")):
        assert "do not match" in refused.text


@twice
def test_signing_in_twice_signs_in(server, how):
    owner = Client.account(server.url, name := secrets.token_hex(4))
    form = Form(server.url, "/sign-in?next=/settings", name=name, password=PASSWORD)
    assert (form.send_twice(how).url.path, form.me) == ("/settings", owner.user)


def test_a_form_on_its_way_is_not_sent_again_and_codes_outlast_a_reload(open_window, line):
    window, posts = open_window(line.url), []
    page = window.page
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    page.goto("/register")
    page.get_by_label("Name").fill(secrets.token_hex(4))
    page.get_by_label("Password").fill(PASSWORD)
    line.delay_s = 0.3
    window.button("Register").evaluate("it => { it.click(); setTimeout(() => it.click(), 300) }")
    expect(page.locator(".codes li")).to_have_count(8)
    line.delay_s, codes = 0, page.locator(".codes li").all_inner_texts()
    page.reload()
    expect(page.locator(".codes li")).to_have_text(codes)
    assert len(posts) == 1
    window.button("I have saved them").click()
    page.wait_for_url("/")
    page.goto("/register")
    expect(page.get_by_text("Settings makes new recovery codes")).to_be_visible()


def test_playing_as_a_guest_leads_back_to_the_app(window, server, elsewhere):
    app = App(server.url, back := f"{elsewhere}/page.html")
    window.page.goto(str(app.link(redirect_uri=back)))
    window.button("Play as a guest").click()
    window.button("Allow").click()
    window.page.wait_for_url(f"{back}?code=*")


def test_signing_in_from_the_page_of_a_bad_scope_leads_back_to_the_app(window, server, elsewhere):
    app = App(server.url, back := f"{elsewhere}/page.html")
    window.page.goto(str(app.link(redirect_uri=back, scope="everything")))
    window.link("Sign in").click()
    window.page.get_by_label("Name").fill(app.owner.user["name"])
    window.page.get_by_label("Password").fill(PASSWORD)
    window.button("Sign in").click()
    window.page.wait_for_url(f"{back}?error=invalid_scope*")
