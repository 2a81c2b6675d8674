"""Plain HTTP and websocket clients that check everything they receive against the schemas."""

import json
import time
from datetime import UTC, datetime, timedelta

import httpx
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect

from . import web
from .lines import SEED
from .schemas import check_message, check_response

_http = web.Client(limits=httpx.Limits(max_keepalive_connections=0))


class Client:
    def __init__(self, url, token=None, user=None):
        self.url, self.token, self.user = url, token, user
        self.id = user and user["id"]

    @classmethod
    def guest(cls, url, name=None):
        made = cls(url).post("/guests", {"name": name} if name else {})
        return cls(url, made["token"], made["user"])

    @classmethod
    def account(cls, url, name, password="a long enough phrase", **extra):
        made = cls(url).post("/users", {"name": name, "password": password, **extra})
        return cls(url, made["token"], made["user"])

    def via(self, url):
        return Client(url, self.token, self.user)

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def send(self, method, path, body=None, *, headers=None, **options):
        if body is not None:
            options["content"] = json.dumps(body)
        _http.cookies.clear()
        headers = self.headers | (headers or {})
        response = _http.request(method, f"{self.url}/api/v1{path}", headers=headers, **options)
        check_response(response)
        return response

    def call(self, method, path, body=None):
        response = self.send(method, path, body)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def get(self, path):
        return self.call("GET", path)

    def post(self, path, body=None):
        return self.call("POST", path, body)

    def refusal(self, method, path, body=None, **options):
        """Send a request that must fail with a problem document, and return its status and code."""
        response = self.send(method, path, body, **options)
        assert response.headers["Content-Type"] == "application/problem+json", response.text
        problem = response.json()
        assert problem["status"] == response.status_code
        assert problem["title"]
        assert problem["detail"]
        return response.status_code, problem["code"]

    def play(self, race_id, moves, first=1):
        game = None
        for seq, move in enumerate(moves, first):
            game = self.post(f"/races/{race_id}/moves", {"seq": seq, "move": move})
        return game

    def socket(self, race_id, headers=None, **options):
        url = f"{self.url.replace('http', 'ws')}/ws/v1/races/{race_id}"
        return Socket(url, self.headers | (headers or {}), **options)

    def events(self, *topics, headers=None, **options):
        """Open an event socket, read its inbox if signed in, and watch these topics."""
        url = f"{self.url.replace('http', 'ws')}/ws/v1/events"
        socket = Socket(url, self.headers | (headers or {}), **options)
        if self.token:
            socket.inbox = socket.until("inbox")
        for topic in topics:
            socket.send(type="watch", topic=topic)
            socket.until("watching", topic=topic)
        return socket


class Socket:
    """A websocket client that keeps every message it reads in `seen`."""

    def __init__(self, url, headers, **options):
        self._opening = connect(url, additional_headers=headers, max_queue=None, **options)
        self.connection = self._opening.__enter__()
        self.seen = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.connection.close()

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def move(self, seq, move):
        self.send(type="move", seq=seq, move=move)

    def send_together(self, *messages):
        """Send messages in one write, so that the server has them all before it answers any."""
        frames = [Frame(Opcode.TEXT, json.dumps(each).encode()) for each in messages]
        self.connection.socket.sendall(b"".join(frame.serialize(mask=True) for frame in frames))

    def next(self, timeout=20):
        self.seen.append(json.loads(self.connection.recv(timeout)))
        check_message(self.seen[-1])
        return self.seen[-1]

    def until(self, kind, timeout=20, **wanted):
        """Read until a message of this type has the `wanted` fields, and return its payload."""
        deadline = time.monotonic() + timeout
        while True:
            message = self.next(deadline - time.monotonic())
            payload = message.get("player" if kind == "progress" else kind, message)
            if message["type"] == kind and wanted.items() <= payload.items():
                return payload

    def play(self, moves, first=1):
        """Send all the moves without waiting for answers, and return the final game."""
        for seq, move in enumerate(moves, first):
            self.move(seq, move)
        return self.until("game", seq=first + len(moves) - 1)

    def settle(self):
        """Read everything that the server has sent so far."""
        time.sleep(0.2)
        self.send(type="ping")
        self.until("pong")


def move_messages(moves, first=1):
    return [{"type": "move", "seq": seq, "move": move} for seq, move in enumerate(moves, first)]


def running_race(host, *others, **options):
    """Create and start a race among these players, and return its id."""
    options = {"seed": SEED, "seats": 1 + len(others), "countdown_s": 0} | options
    race_id = host.post("/races", options)["id"]
    for player in others:
        player.post(f"/races/{race_id}/join")
    host.post(f"/races/{race_id}/start")
    return race_id


def in_a_while(seconds=3600):
    return (datetime.now(UTC) + timedelta(seconds=seconds)).isoformat()


def play_contest(player, contest_id, moves):
    """Enter a contest that has no countdown, play these moves, and return the race's id."""
    race_id = player.post(f"/contests/{contest_id}/enter")["id"]
    player.post(f"/races/{race_id}/ready")
    player.play(race_id, moves)
    return race_id


def cookie_header(browser):
    """Return an httpx client's cookies as a header, for opening a socket."""
    return {"Cookie": "; ".join(f"{name}={value}" for name, value in browser.cookies.items())}
