from concurrent.futures import ThreadPoolExecutor

import pytest

from games.accounts import services as accounts
from games.infra import idempotency as receipts
from games.models import Receipt

KEY = {"Idempotency-Key": "once"}


def test_a_request_sent_again_makes_one_race(ann, bob):
    def create(body):
        return ann.send("POST", "/races", body, headers=KEY)

    with ThreadPoolExecutor(6) as pool:
        answers = list(
            pool.map(create, [{"seats": 3, "undo": "off"}, {"undo": "off", "seats": 3}] * 3)
        )
    assert {(answer.status_code, answer.text) for answer in answers} == {(201, answers[0].text)}
    assert len(ann.get(f"/races?player={ann.id}")["results"]) == 1

    assert ann.refusal("POST", "/races", {"seats": 4}, headers=KEY) == (422, "idempotency_conflict")
    assert ann.refusal("POST", "/deals", headers=KEY) == (422, "idempotency_conflict")
    assert bob.send("POST", "/races", headers=KEY).json()["host"] == bob.id


@pytest.mark.parametrize(
    ("path", "bad", "good"),
    [
        ("/deals", {"seed": ""}, {}),
        ("/me/tokens", {"name": "", "scopes": ["read"]}, {"name": "x", "scopes": ["read"]}),
    ],
)
def test_a_refusal_does_not_use_up_the_key(ann, path, bad, good):
    assert ann.refusal("POST", path, bad, headers=KEY) == (400, "invalid")
    first, again = (ann.send("POST", path, good, headers=KEY) for _ in range(2))
    assert (first.status_code, first.json()) == (201, again.json())


def test_a_kept_answer_is_encrypted_and_lasts_a_day(db, frozen):
    user = accounts.create_guest()
    receipts.run_idempotently(user, "key", b"request", lambda: (201, b"dr_secret"))
    assert b"dr_secret" not in bytes(Receipt.objects.get().body)
    frozen.advance(86401)
    assert receipts.run_idempotently(user, "key", b"other", lambda: (200, b"new")) == (
        (200, b"new"),
        False,
    )


def test_any_origin_may_call_but_never_with_cookies(ann):
    origin = {"Origin": "https://elsewhere.invalid"}
    preflight = ann.send(
        "OPTIONS", "/races", headers=origin | {"Access-Control-Request-Method": "POST"}
    )
    assert {"authorization", "idempotency-key"} <= set(
        preflight.headers["Access-Control-Allow-Headers"].split(", ")
    )
    for response in (
        preflight,
        ann.send("GET", "/me", headers=origin),
        ann.send("GET", "/nothing", headers=origin),
        ann.send("POST", "/races", content=b" " * 70000, headers=origin),
    ):
        assert response.headers["Access-Control-Allow-Origin"] == "*"
        assert "Access-Control-Allow-Credentials" not in response.headers
