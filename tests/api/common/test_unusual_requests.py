"""Requests as real clients send them: nothing in one is lost or passed over in silence."""

import json
import secrets
import socket
from http.client import HTTPResponse

import pytest
from asgiref.sync import async_to_sync

from api.common.gate import RequestGate
from tests.support.clients import Client, running_race

BODY = b'{"seed": "winter"}'
OFFER_OF_HTTP_2 = (
    "Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAEAAEAA\r\n"
)


@pytest.mark.parametrize(
    ("framing", "body"),
    [
        (f"Content-Length: {len(BODY)}", BODY),
        ("Transfer-Encoding: chunked", b"%x\r\n%s\r\n0\r\n\r\n" % (len(BODY), BODY)),
    ],
    ids=["sized", "chunked"],
)
def test_the_body_of_a_request_that_offers_http_2_is_read(server, ann, framing, body):
    head = (
        f"POST /api/v1/deals HTTP/1.1\r\nHost: 127.0.0.1\r\n{OFFER_OF_HTTP_2}{framing}\r\n"
        f"Authorization: Bearer {ann.token}\r\n\r\n"
    )
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as connection:
        for _ in range(2):  # and the connection stays good
            connection.sendall(head.encode())
            connection.sendall(body)
            response = HTTPResponse(connection)
            response.begin()
            assert json.load(response)["seed"] == "winter"


@pytest.mark.parametrize(
    "headers", [{b"content-length": b"18"}, {b"upgrade": b"h2c", b"transfer-encoding": b"chunked"}]
)
def test_a_promised_body_that_another_server_lost_is_not_taken_as_empty(headers):
    sent = []

    async def receive():
        return {"type": "http.request", "body": b""}

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "path": "/api/v1/deals", "headers": list(headers.items())}
    async_to_sync(RequestGate(app=None))(scope, receive, send)
    assert (sent[0]["status"], b"did not arrive" in sent[1]["body"]) == (400, True)


def test_signing_in_gives_only_the_scopes_that_were_asked_for(server, anyone):
    credentials = {"name": secrets.token_hex(6), "password": "a long enough phrase"}
    for path in ("/guests", "/users", "/tokens"):
        token = anyone.post(path, credentials | {"scopes": ["read"]})["token"]
        reader = Client(server.url, token)
        assert reader.get("/me")["name"] == credentials["name"]
        assert reader.refusal("GET", "/me/export") == (403, "forbidden")
        assert reader.refusal("POST", "/races") == (403, "forbidden")
    for scopes in ([], ["all"], "read"):
        assert anyone.refusal("POST", "/tokens", credentials | {"scopes": scopes}) == (
            400,
            "invalid",
        )


def test_what_has_no_effect_is_named_in_a_header(ann):
    def ignored(method, path, body=None):
        response = ann.send(method, path, body)
        assert response.is_success
        return response.headers.get("Ignored-Fields")

    ann.play(source := running_race(ann), ["stop"])
    ghost = {"race": source, "user": ann.id, "pace": 2}
    assert ignored("POST", "/races", {"seats": 3}) is None
    assert ignored("POST", "/races", {"sets": 3, "Seats": 4}) == "sets, Seats"
    assert (
        ignored("POST", "/races?seats=3", {"ghost": ghost, "public": True})
        == "ghost.pace, public, seats"
    )
    assert ignored("POST", f"/races/{source}/join", {"name": "x"}) == "name"
    assert ignored("GET", "/races?stauts=waiting&player=") == "stauts"
    assert (
        ignored("PATCH", "/me", {"name": "Ann", "é,\r\nX: 1": 1, "": 1})
        == '%C3%A9%2C%0D%0AX%3A%201, ""'
    )
    assert len(ignored("POST", "/races", {f"{'語' * 90}{n}": 1 for n in range(100)})) < 2100
    exposed = ann.send("GET", "/me", headers={"Origin": "http://localhost:1"}).headers
    assert "ignored-fields" in exposed["Access-Control-Expose-Headers"]


def test_progress_names_the_user_as_they_are_now(ann, bob):
    race_id = running_race(ann, bob)
    with ann.socket(race_id) as anns, bob.socket(race_id) as bobs:
        bobs.settle()
        anns.play(["r1-f"])
        credentials = {"name": secrets.token_hex(6), "password": "a long enough phrase"}
        user = ann.post("/users", credentials | {"bot": True})["user"]
        bobs.until("race", version=ann.get(f"/races/{race_id}")["version"])
        anns.play(["draw"], first=2)
        assert bobs.until("progress", seq=2)["user"] == user
