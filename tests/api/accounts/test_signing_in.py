import secrets

import pytest

from games.accounts import services as accounts
from games.accounts import tokens
from games.models import Token
from tests.support import web
from tests.support.clients import Client

PASSWORD = "a long enough phrase"


@pytest.fixture
def name():
    return f"Straße {secrets.token_hex(4)}"


def test_a_guest_needs_no_name(anyone):
    response = anyone.send("POST", "/guests/")
    assert response.status_code == 201
    user, token = response.json().values()
    assert (user["guest"], user["bot"]) == (True, False)
    assert Client(anyone.url, token).get("/me") == user == anyone.get(f"/users/{user['id']}")


def test_a_guest_who_registers_keeps_their_id_and_races(ann, name):
    race = ann.post("/races")
    user = ann.post("/users", {"name": name, "password": PASSWORD})["user"]
    assert user == {"id": ann.id, "name": name, "guest": False, "bot": False}
    assert ann.get(f"/races/{race['id']}")["players"][0]["user"] == user


def test_an_account_that_registers_makes_another(server, name):
    first = Client.account(server.url, name)
    second = first.post("/users", {"name": f"{name}2", "password": PASSWORD, "bot": True})["user"]
    assert (second["id"] != first.id, second["bot"], first.get("/me")["name"]) == (True, True, name)


def test_account_names_are_unique_in_any_case(server, anyone, name):
    user = Client.account(server.url, name).user
    for spelling in (
        name.upper(),
        f" {name} ",
        f"{name}\ufe0f",
        f"{name}\u3164",
        name.replace(" ", "\u200b  "),
    ):
        credentials = {"name": spelling, "password": PASSWORD}
        assert anyone.refusal("POST", "/users", credentials) == (409, "name_taken")
    assert anyone.post("/tokens", {"name": name.upper(), "password": PASSWORD})["user"] == user
    wrong = {"name": name, "password": "something else"}
    assert anyone.refusal("POST", "/tokens", wrong) == (401, "unauthenticated")


@pytest.mark.parametrize("name", ["李", "مريم", "👩‍👩‍👧", "x" * 24, "<b>&'\"", "=1+1", "'; DROP--"])
def test_names_in_any_script_stay_text(server, name):
    assert Client.guest(server.url, name).get("/me")["name"] == name


@pytest.mark.parametrize(
    "name", ["", "  ", "x" * 25, "a\nb", "a\0", "\ud800", "\u202eabc", "\u200b", 7]
)
def test_bad_names(anyone, name):
    assert "name" in anyone.send("POST", "/guests", {"name": name}).json()["errors"]


def test_a_weak_password_is_told_why(anyone, name):
    problem = anyone.send("POST", "/users", {"name": name, "password": "short"}).json()
    assert "at least 8 characters" in problem["errors"]["password"][0]


@pytest.mark.parametrize(
    "header", ["Bearer nope", "Bearer", "Token x", "Bearer a b", b"Bearer \xff"]
)
def test_a_bad_token(anyone, header):
    assert anyone.refusal("GET", "/me", headers={"Authorization": header}) == (
        401,
        "unauthenticated",
    )


def test_the_cookie_needs_csrf(server):
    with web.Client(base_url=server.url) as browser:
        browser.get("/")
        browser.post("/guest", headers={"X-CSRFToken": browser.cookies["csrftoken"]})
        assert browser.post("/api/v1/races").json()["code"] == "forbidden"
        csrf = {"X-CSRFToken": browser.cookies["csrftoken"]}
        assert browser.post("/api/v1/races", headers=csrf).status_code == 201


def test_tokens_are_stored_only_as_hashes(db):
    secret = tokens.create_sign_in_token(accounts.create_guest())
    assert secret[3:] not in str(list(Token.objects.values()))
