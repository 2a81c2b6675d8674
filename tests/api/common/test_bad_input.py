import json

import pytest

from tests.support.clients import running_race

WRONG = [[], {}, [[1]], 1.5, "a\0b", "\ud800", -1, 10**400, True]
BROKEN = [
    b"{",
    b"[]",
    b'"text"',
    b"null",
    b"\xff\xfe\xfd",
    b"[" * 30000,
    b'{"a":' * 9000,
    b"9" * 9000,
]


@pytest.mark.parametrize(
    ("path", "good"),
    [
        ("/guests", {"name": "Ann"}),
        ("/users", {"name": "Ann", "password": "a long enough phrase"}),
        ("/tokens", {"name": "Ann", "password": "a long enough phrase"}),
        ("/deals", {"variant": "demon"}),
        ("/races", {"seats": 2, "undo": "off", "time_limit_s": 5, "countdown_s": 1, "idle_s": 10}),
        ("/races/{id}/moves", {"seq": 1, "move": "r1-f"}),
        ("/races/{id}/leave", {"user": "someone"}),
        ("/races/{id}/join", {}),
        ("/replays/verify", {"format": "duchess-replay/1"}),
    ],
)
def test_bad_bodies_are_invalid_and_change_nothing(ann, path, good):
    race_id = running_race(ann)
    path = path.format(id=race_id)
    for body in BROKEN:
        assert ann.refusal("POST", path, content=body) == (400, "invalid"), body[:20]
    for field in good:
        for value in WRONG:
            assert ann.refusal("POST", path, good | {field: value}) == (400, "invalid"), field
    [race] = ann.get(f"/races?player={ann.id}")["results"]
    assert (race["players"][0]["seq"], race["players"][0]["user"]) == (0, ann.user)


@pytest.mark.parametrize(
    "options",
    [{"seats": 0}, {"seats": 65}, {"seats": "2"}, {"public": 1}, {"idle_s": 9}, {"seed": ""},
     {"seed": 1.5}, {"seed": True}, {"seed": "pysol:0"}, {"deal": "x", "seed": "y"}],
    ids=str,
)  # fmt: skip
def test_errors_name_the_field(ann, options):
    assert list(ann.send("POST", "/races", options).json()["errors"]) == [next(iter(options))]


def test_oversized_bodies(ann):
    padded = json.dumps({"pad": "x" * 65536}).encode()
    assert ann.refusal("POST", "/races", content=padded) == (413, "too_large")
    assert ann.refusal("POST", "/races", content=iter([padded])) == (413, "too_large")
    assert ann.refusal("POST", "/replays/verify", content=padded) == (400, "invalid")
    assert ann.refusal("POST", "/replays/verify", content=b" " * (2**24 + 1)) == (413, "too_large")


def test_a_chunked_or_mislabelled_body_is_still_read(ann):
    headers = {"Content-Type": "application/x-www-form-urlencoded", "Accept": "text/html"}
    body = iter([b'\xef\xbb\xbf{"seats"', b": 5}"])
    assert ann.send("POST", "/races", content=body, headers=headers).json()["seats"] == 5


def test_a_cookie_that_spells_a_nul_is_no_session(anyone):
    cookie = {"Cookie": 'sessionid="\\000aaaaaaaaaa"'}
    assert anyone.refusal("GET", "/me", headers=cookie) == (401, "unauthenticated")


def test_nothing_under_api_is_a_page(ann):
    for path in ["", "/nothing", "/races/%00", "/races/%ff/game", "/deals/é", "/users/" + "a" * 24]:
        assert ann.refusal("GET", path) == (404, "not_found")
    for query in ["status=nope", "cursor=%00", "&".join(["a=1"] * 2000)]:
        assert ann.refusal("GET", f"/races?{query}") == (400, "invalid")
    assert ann.refusal("DELETE", "/races") == (405, "method_not_allowed")
    assert ann.refusal("GET", "/me", headers={"Host": "elsewhere.invalid"}) == (400, "invalid")


def test_bad_frames_get_an_error_and_the_socket_stays_open(ann):
    frames = {
        "{": "invalid",
        "[]": "invalid",
        "[" * 4000: "invalid",
        b"{}": "invalid",
        '{"type": ["move"]}': "invalid",
        '{"type": "auth", "token": 5}': "invalid",
        '{"type": "move", "seq": true, "move": "draw"}': "invalid",
        '{"type": "move", "seq": 1e999, "move": "draw"}': "invalid",
        f'{{"type": "move", "seq": {10**30}, "move": "draw"}}': "invalid",
        '{"type": "move", "seq": 1}': "invalid",
        '{"type": "move", "seq": 1, "move": "\\ud800\\u0000"}': "bad_move",
        json.dumps({"type": "move", "seq": 1, "move": "r1-f", "pad": "x" * 4096}): "too_large",
        "é" * 500_000: "too_large",
    }
    with ann.socket(running_race(ann)) as socket:
        for frame, code in frames.items():
            socket.connection.send(frame)
            assert socket.until("error")["code"] == code, frame[:50]
        assert socket.play(["r1-f"])["board"]["base"]


@pytest.mark.parametrize("numbers", ["1.2", "-1"])
@pytest.mark.parametrize("path", ["/races", "/me/tokens"])
def test_a_list_by_time_refuses_a_tables_cursor(ann, path, numbers):
    assert ann.refusal("GET", f"{path}?cursor={numbers}.{ann.id}") == (400, "invalid")
