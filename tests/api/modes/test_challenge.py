import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.clients import Client


@pytest.fixture
def accounts(server):
    return [Client.account(server.url, f"{name} {secrets.token_hex(3)}") for name in ("Ann", "Bob")]


def test_a_rated_challenge_is_public_and_sealed_with_safe_undo(accounts):
    ann, bob = accounts
    response = ann.send("POST", "/challenges", {"to": bob.id, "rated": True, "public": False})
    assert (response.status_code, response.headers["Ignored-Fields"]) == (201, "public")
    accepted = bob.post(f"/challenges/{response.json()['id']}/accept")
    race = bob.get(f"/races/{accepted['race']}")
    assert [race[name] for name in ("rated", "public", "sealed", "undo")] == [True] * 3 + ["safe"]
    bob.post(f"/races/{race['id']}/leave")


@pytest.mark.parametrize(
    "body",
    [
        {"rated": True, "seed": "winter"},
        {"rated": True, "undo": "full"},
        {"rated": True, "open_boards": True},
        {"seed": ""},
        {"deal": "any"},
        {"scheduled_at": "2030-01-01T00:00:00Z"},
    ],
)
def test_terms_that_cannot_be_kept_are_refused(accounts, body):
    ann, bob = accounts
    problem = ann.send("POST", "/challenges", {"to": bob.id, **body}).json()
    assert list(problem["errors"]) == list(body)[-1:]


def test_only_its_two_players_see_a_challenge(server, ann, bob):
    made, third = ann.post("/challenges", {"to": bob.id}), Client.guest(server.url)
    assert [each.get("/challenges")["results"] for each in (ann, bob, third)] == [
        [made],
        [made],
        [],
    ]
    assert third.refusal("GET", f"/challenges/{made['id']}") == (404, "not_found")
    bob.post(f"/challenges/{made['id']}/decline")
    assert ann.get("/challenges?status=open")["results"] == []
    assert bob.refusal("POST", f"/challenges/{made['id']}/accept") == (409, "challenge_closed")


def test_answers_at_once_give_one_outcome(ann, bob):
    path = f"/challenges/{ann.post('/challenges', {'to': bob.id})['id']}"
    calls = [(bob, "accept")] * 4 + [(ann, "withdraw")] * 2
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda call: call[0].send("POST", f"{path}/{call[1]}"), calls))
    final = ann.get(path)
    assert all(answer.json() == final for answer in answers if answer.is_success)
    assert len(bob.get("/races?status=waiting&player=" + bob.id)["results"]) == bool(final["race"])
