import json
import secrets

import pytest
from websockets.exceptions import ConnectionClosed

from games.accounts import passwords, signin, tokens
from games.accounts import services as accounts
from games.errors import Unauthenticated
from tests.support import web
from tests.support.clients import Client, cookie_header, running_race

PASSWORD = "a long enough phrase"


@pytest.fixture
def zoe(server):
    return Client.account(server.url, f"Zoë {secrets.token_hex(4)}")


def scoped(owner, *scopes):
    made = owner.post("/me/tokens", {"name": "My bot", "scopes": scopes})
    return Client(owner.url, made["token"], owner.user), made["id"]


def expect_revoked(socket):
    assert socket.until("error")["code"] == "unauthenticated"
    with pytest.raises(ConnectionClosed) as closed:
        socket.until("nothing")
    assert closed.value.rcvd.code == 4401


def test_a_token_is_shown_once(zoe):
    bot, _ = scoped(zoe, "play", "read")
    listed = zoe.get("/me/tokens")["results"]
    assert [(each["name"], each["scopes"]) for each in listed] == [
        ("My bot", ["read", "play"]),
        ("Sign-in", ["read", "play", "account"]),
    ]
    assert bot.token not in json.dumps([listed, zoe.get("/me/export")])
    assert zoe.refusal("POST", "/me/tokens", {"name": "x", "scopes": ["account"]}) == (
        400,
        "invalid",
    )


def test_a_read_token_cannot_act(zoe):
    (reader, _), race_id = scoped(zoe, "read"), running_race(zoe)
    assert reader.get(f"/races/{race_id}/game")["seq"] == 0
    for path in [
        "/races",
        "/deals",
        *(f"/races/{race_id}/{a}" for a in ("join", "moves", "leave")),
    ]:
        assert reader.refusal("POST", path) == (403, "forbidden")
    with reader.socket(race_id) as socket:
        socket.move(1, "r1-f")
        assert socket.until("error")["code"] == "forbidden"


def test_only_a_full_sign_in_manages_the_account(ann):
    player, token_id = scoped(ann, "read", "play")
    assert player.play(running_race(player), ["r1-f"])["seq"] == 1
    for request in [
        "GET /me/tokens", "POST /me/tokens", f"DELETE /me/tokens/{token_id}", "PATCH /me",
        "POST /me/password", "GET /me/export", "POST /me/delete", "POST /users",
    ]:  # fmt: skip
        assert player.refusal(*request.split()) == (403, "forbidden"), request


def test_revoking_a_token_closes_its_sockets_and_no_others(zoe, ann, anyone):
    (bot, token_id), race_id = scoped(zoe, "play"), running_race(zoe)
    assert ann.refusal("DELETE", f"/me/tokens/{token_id}") == (404, "not_found")
    with bot.socket(race_id) as first, anyone.socket(race_id) as second, zoe.socket(race_id) as own:
        second.send(type="auth", token=bot.token)
        for socket in (first, second):
            socket.until("game")
        zoe.call("DELETE", f"/me/tokens/{token_id}")
        expect_revoked(first)
        expect_revoked(second)
        assert own.play(["r1-f"])["seq"] == 1
    assert bot.refusal("GET", "/me") == (401, "unauthenticated")


def test_a_new_password_ends_other_sign_ins(zoe, anyone):
    old = {"name": zoe.user["name"], "password": PASSWORD}
    elsewhere, (bot, _) = Client(zoe.url, anyone.post("/tokens", old)["token"]), scoped(zoe, "read")
    change = {"password": PASSWORD, "new_password": "an even longer phrase"}
    assert zoe.refusal("POST", "/me/password", change | {"password": "no"}) == (400, "invalid")
    zoe.post("/me/password", change)
    assert zoe.get("/me") == bot.get("/me")
    assert elsewhere.refusal("GET", "/me")[0] == anyone.refusal("POST", "/tokens", old)[0] == 401
    anyone.post("/tokens", old | {"password": change["new_password"]})


def test_a_deleted_account_leaves_results_but_no_name(zoe, bob, anyone):
    name, done = zoe.user["name"], running_race(zoe, bob)
    zoe.play(done, ["r1-f", "stop"])
    bob.play(done, ["stop"])
    before = anyone.send("GET", f"/races/{done}/replay")
    live, lobby = running_race(zoe, bob), zoe.post("/races")["id"]
    bob.post(f"/races/{lobby}/join")

    assert zoe.refusal("POST", "/me/delete") == (400, "invalid")
    with zoe.socket(live) as socket:
        socket.until("game")
        zoe.post("/me/delete", {"password": PASSWORD})
        expect_revoked(socket)

    after = anyone.send(
        "GET", f"/races/{done}/replay", headers={"If-None-Match": before.headers["ETag"]}
    )
    assert anyone.post("/replays/verify", after.json())["verified"]
    expected = before.json()["players"]
    expected[0]["user"]["name"] = "Deleted player"
    assert after.json()["players"] == expected
    assert name not in json.dumps(
        [bob.get("/me/export"), anyone.get(f"/users/{zoe.id}")], ensure_ascii=False
    )
    assert anyone.get(f"/races/{lobby}")["host"] == bob.id
    assert zoe.refusal("GET", "/me")[0] == 401
    assert Client.account(zoe.url, name).id != zoe.id


def test_a_sign_in_overtaken_by_a_new_password_gets_no_token(db):
    accounts.register("Ann", PASSWORD)
    checked = signin.check_password("Ann", PASSWORD)
    passwords.change_password(signin.check_password("Ann", PASSWORD), PASSWORD, f"{PASSWORD}!")
    with pytest.raises(Unauthenticated):
        tokens.create_sign_in_token(checked)


def test_signing_out_closes_the_cookies_sockets(server, ann, anyone):
    with web.Client(base_url=server.url) as browser:
        browser.get("/")
        browser.post("/guest", headers={"X-CSRFToken": browser.cookies["csrftoken"]})
        cookie = cookie_header(browser)
        with anyone.socket(running_race(ann), cookie, origin=server.url) as socket:
            socket.until("race")
            browser.post("/sign-out", headers={"X-CSRFToken": browser.cookies["csrftoken"]})
            expect_revoked(socket)


def test_a_token_that_only_reads_cannot_compete(ann):
    reader = ann.via(ann.url)
    reader.token = ann.post("/me/tokens", {"name": "Reader", "scopes": ["read"]})["token"]
    assert reader.get("/daily")["mine"] is None
    for method, path in (("POST", "/queue"), ("DELETE", "/queue"), ("POST", "/daily")):
        assert reader.refusal(method, path) == (403, "forbidden")
