import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.clients import Client

PASSWORD, NEW = "a long enough phrase", "an even longer phrase"


@pytest.fixture
def owner(server):
    client = Client.account(server.url, f"Zoë {secrets.token_hex(4)}")
    client.codes = client.post("/me/recovery-codes", {"password": PASSWORD})["codes"]
    return client


def recover(owner, code, **changes):
    body = {"name": owner.user["name"].upper(), "code": code, "new_password": NEW} | changes
    return Client(owner.url).send("POST", "/recover", body)


def test_a_code_sets_a_password_once_and_ends_all_other_access(owner, anyone):
    program = Client(
        owner.url, owner.post("/me/tokens", {"name": "Bot", "scopes": ["read"]})["token"]
    )
    assert recover(owner, owner.codes[0], new_password="short").status_code == 400
    with ThreadPoolExecutor(3) as pool:
        answers = list(pool.map(lambda _: recover(owner, owner.codes[0]), range(3)))
    assert sorted(answer.status_code for answer in answers) == [201, 401, 401]
    assert owner.refusal("GET", "/me")[0] == program.refusal("GET", "/me")[0] == 401
    signed_in = anyone.post("/tokens", {"name": owner.user["name"], "password": NEW})
    assert signed_in["user"] == owner.user


def test_codes_are_taken_however_they_are_typed(owner):
    ways = [
        lambda code: f"  {code.lower()}\r\n",
        lambda code: code.replace("-", ""),
        lambda code: f"“{code.replace('-', ' – ')}”.",
        lambda code: code.replace("0", "o").replace("1", "l"),
        lambda code: "".join(chr(ord(char) + 0xFEE0) for char in code),  # full width
    ]
    statuses = [
        recover(owner, way(code)).status_code for way, code in zip(ways, owner.codes, strict=False)
    ]
    assert statuses == [201] * len(ways)


def test_new_codes_need_the_password_and_replace_the_old(owner, ann):
    assert owner.refusal("POST", "/me/recovery-codes", {"password": "wrong"}) == (400, "invalid")
    assert ann.refusal("POST", "/me/recovery-codes", {"password": ""}) == (403, "forbidden")
    [code, *_] = owner.post("/me/recovery-codes", {"password": PASSWORD})["codes"]
    assert recover(owner, owner.codes[0]).status_code == 401
    assert recover(owner, code, name="nobody").status_code == 401
    assert code.replace("-", "") not in str(owner.get("/me/export")).replace("-", "")


def test_a_new_password_ends_the_codes(owner):
    owner.post("/me/password", {"password": PASSWORD, "new_password": f"{NEW}!"})
    assert recover(owner, owner.codes[0]).status_code == 401


def test_guessing_is_limited(own_server):
    owner = Client.account(own_server({"DUCHESS_LIMITS": "on", "REDIS_URL": ""}).start().url, "Ann")
    assert [recover(owner, "AAAA").status_code for _ in range(11)] == [401] * 10 + [429]
