import json
import re
import secrets
from pathlib import Path

import httpx
from playwright.sync_api import expect

from tests.support.bots import TUTORIAL, evaluate
from tests.support.clients import Client, running_race
from tests.support.contracts import published
from tests.support.oauth import BACK, App


def test_the_one_page_client_plays_from_another_origin(open_window, server, elsewhere):
    window = open_window(elsewhere)
    window.page.goto("/page.html")
    window.page.get_by_role("textbox").fill(server.url)
    window.button("Play").click()
    window.button("r1-f").click()
    expect(window.button("draw")).to_be_visible()
    window.button("stop").click()
    expect(window.page.get_by_role("status")).to_have_text("The race is finished.")


def test_the_settings_page(window, server):
    page, password = window.page, "a long enough phrase"
    page.goto("/register?next=/settings")
    page.get_by_label("Name").fill(secrets.token_hex(4))
    page.get_by_label("Password").fill(password)
    window.button("Register").click()
    window.button("I have saved them").click()

    page.get_by_label("What is it for?").fill("<b>Bot</b>")
    window.button("Make a token").click()
    expect(page.locator("#tokens")).to_contain_text("<b>Bot</b>")
    bot = Client(server.url, page.locator("#secret").input_value())
    user = bot.get("/me")
    page.reload()
    assert bot.token not in page.content()
    window.button("Revoke <b>Bot</b>").click()
    expect(page.locator("#tokens li")).to_have_count(0)
    assert bot.refusal("GET", "/me")[0] == 401

    page.get_by_label("Present password").fill(password)
    page.get_by_label("New password").fill(f"{password}!")
    window.button("Change password").click()
    expect(page.locator("#toast")).to_have_text("Your password is changed.")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download my data").click()
    assert json.loads(Path(download.value.path()).read_bytes())["user"] == user

    page.get_by_text("Delete my account").click()
    page.get_by_label("Your password").fill(f"{password}!")
    window.button("Delete it for good").click()
    window.button("Delete it").click()
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()
    expect(page.get_by_text("Your account has been deleted.")).to_be_visible()
    assert window.api(f"/users/{user['id']}")["name"] == "Deleted player"


def test_a_new_tokens_secret_stays_until_that_token_is_revoked(window):
    page = window.page
    window.solo()
    page.goto("/settings")
    for name in "ABC":
        page.get_by_label("What is it for?").fill(name)
        window.button("Make a token").click()
        expect(window.button(f"Revoke {name}")).to_be_visible()
    window.button("Revoke A").click()
    expect(page.locator("#tokens li")).to_have_count(2)
    expect(page.locator("#fresh label")).to_have_text([re.compile("“C”"), re.compile("“B”")])

    window.context.clear_cookies(name=re.compile("^duchess_"))
    window.button("Revoke B").click()
    expect(page.locator("#toast")).to_have_text("You are not signed in.")


def test_the_verify_page_takes_a_dropped_file(window, server):
    bot = Client.account(server.url, secrets.token_hex(4), bot=True)
    race_id = running_race(bot)
    bot.play(race_id, ["r1-f", "stop"])
    text, page = json.dumps(bot.get(f"/races/{race_id}/replay"), indent=2), window.page
    page.goto("/verify")

    def drop(data):
        make = """bytes => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(bytes)], "replay.json"));
            return transfer;
        }"""
        page.dispatch_event(
            "#drop", "drop", {"dataTransfer": page.evaluate_handle(make, list(data))}
        )

    drop(text.encode("utf-16"))
    expect(page.locator("#headline")).to_have_text("✓ Verified")
    expect(page.locator("#standings .tag")).to_have_text("bot")
    drop(text.replace("r1-f", "draw").encode())
    expect(page.locator("#explanation")).to_contain_text("move 1: Choose the base first")
    page.set_input_files(
        "#file", {"name": "r", "mimeType": "text/plain", "buffer": text[:300].encode()}
    )
    expect(page.locator("#explanation")).to_contain_text("cut off")


def test_an_app_is_registered_allowed_and_revoked_in_the_browser(
    window, open_window, server, elsewhere
):
    page, back = window.page, f"{elsewhere}/page.html"
    window.register(secrets.token_hex(4))
    page.goto("/settings")
    page.get_by_label("What is it called?").fill("<b>Club</b>")
    page.get_by_label("Addresses to return to").fill("http://club.example/")
    window.button("Register the app").click()
    expect(page.locator("#toast")).to_contain_text("must be like https://")
    page.get_by_label("Addresses to return to").fill(f"{BACK}\n {back} \n")
    window.button("Register the app").click()
    app = App(server.url)
    app.id = page.locator("#apps code").inner_text()

    visitor = open_window()
    visitor.page.goto(str(app.link(redirect_uri=back, state=None)) + "&state=ends_in_a_mark_")
    visitor.link("Register").click()
    visitor.page.get_by_label("Name").fill(secrets.token_hex(4))
    visitor.page.get_by_label("Password").fill("a long enough phrase")
    visitor.button("Register").click()
    visitor.button("I have saved them").click()
    expect(visitor.page.get_by_role("heading")).to_have_text("Allow <b>Club</b>?")
    expect(visitor.page.get_by_text("Play as you")).to_be_visible()
    visitor.button("Allow").click()
    visitor.page.wait_for_url(f"{back}?*")
    answer = httpx.URL(visitor.page.url).params
    assert answer["state"] == "ends_in_a_mark_"
    client = app.client(app.exchange(answer["code"], redirect_uri=back).json())
    assert client.get("/me")

    visitor.page.goto("/settings")
    visitor.button("Revoke <b>Club</b>").click()
    expect(visitor.page.locator("#no-allowed-apps")).to_be_visible()
    assert client.refusal("GET", "/me")[0] == 401
    window.button("Delete <b>Club</b>").click()
    window.button("Delete it").click()
    expect(page.locator("#apps li")).to_have_count(0)


def test_the_reference_lists_every_route_and_tries_one_with_its_own_token_alone(window):
    page = window.page
    window.solo()
    page.goto("/api/docs")
    paths = published("schemas/openapi.json")["paths"]
    tags = {each["tags"][0] for path in paths.values() for each in path.values()}
    shown, routes = set(), page.locator(".opblock [data-path]")
    for tag in tags:  # One at a time, since Swagger UI draws only part of a list of 150 rows.
        page.locator(f'[data-tag="{tag}"]').click()
        expect(routes.first).to_be_visible()
        shown.update(routes.evaluate_all("all => all.map(each => each.dataset.path)"))
        page.locator(f'[data-tag="{tag}"]').click()
        expect(routes).to_have_count(0)
    assert shown == set(paths)

    page.locator('[data-tag="account"]').click()
    me = page.locator("#operations-account-getMe")
    me.locator(".opblock-summary-control").click()
    me.get_by_role("button", name="Execute").click()
    answer = me.locator(".live-responses-table tbody")
    expect(answer).to_contain_text("unauthenticated")
    window.button("Get one as a new guest").click()
    expect(page.locator("#token")).to_have_value(re.compile("^dr_"))
    me.get_by_role("button", name="Execute").click()
    expect(answer).to_contain_text('"guest": true')


def test_a_page_on_another_origin_signs_in_refreshes_and_signs_out(window, server, app_site):
    page, address = window.page, f"{app_site}/sign-in.html"
    app, status = App(server.url, address), page.get_by_role("status")
    window.register(name := secrets.token_hex(4))

    def sign_in(answer):
        page.goto(address)
        page.get_by_label("The site").fill(server.url)
        page.get_by_label("Client id").fill(app.id)
        window.button("Sign in with Duchess Race").click()
        window.button(answer).click()
        page.wait_for_url(f"{address}*")

    def kept():
        return next(
            (key, json.loads(text))
            for key, text in page.evaluate("Object.entries(sessionStorage)")
            if key.endswith("tokens")
        )

    sign_in("Refuse")
    expect(status).to_contain_text("access_denied")
    sign_in("Allow")
    expect(status).to_have_text(f"Signed in as {name}.")
    key, first = kept()
    page.evaluate(
        "([key, text]) => sessionStorage[key] = text", [key, json.dumps(first | {"refreshAt": 0})]
    )
    page.reload()
    expect(status).to_have_text(f"Signed in as {name}.")
    client = Client(server.url, kept()[1]["access"])
    assert (client.token != first["access"], client.get("/me")["name"]) == (True, name)

    window.button("Sign out").click()
    expect(window.button("Sign in with Duchess Race")).to_be_visible()
    assert client.refusal("GET", "/me")[0] == 401


def test_the_verify_page_plays_a_game_that_a_bot_lost_offline(window, tmp_path):
    evaluate(TUTORIAL / "step1.py", "--deals", 5, "--save-losses", tmp_path)
    page = window.page
    page.goto("/verify")
    for file in sorted(tmp_path.glob("bots-*.json"))[:2]:
        page.set_input_files("#file", file)
        total = len(json.loads(file.read_text())["players"][0]["moves"])
        expect(page.locator("#explanation")).to_contain_text("The moves are legal")
        expect(page.locator(".caption")).to_contain_text("The deal")
        page.keyboard.press("ArrowRight")
        expect(page.locator(".caption")).to_contain_text(f"Move 1 of {total}:")
