"""The kind of race in this folder, on a real server that has it installed."""

import json
import re

import pytest
from websockets.sync.client import connect

from tests.conftest import stack
from tests.support import web
from tests.support.needs import eventually
from tests.support.server import Server

SETTINGS = {"DJANGO_SETTINGS_MODULE": "tests.relay.settings"}


@pytest.fixture(scope="module")
def site(tmp_path_factory, template):
    server = Server(tmp_path_factory.mktemp("relay"), env=stack() | SETTINGS, template=template)
    yield server.start()
    server.stop()
    assert "Traceback" not in server.log, server.log


def guest(site, name):
    """Return an HTTP client that is a new guest both by its token and by its cookie."""
    http = web.Client(base_url=site.url)
    http.get("/")
    csrf = {"X-CSRFToken": http.cookies["csrftoken"]}
    http.user = http.post("/guest", data={"name": name}, headers=csrf).json()
    http.headers["X-CSRFToken"] = http.cookies["csrftoken"]
    return http


def play_relay(host, team="Red"):
    race = host.post(f"/api/v1/relays/{team}").json()
    host.post(f"/api/v1/races/{race['id']}/ready")
    host.post(f"/api/v1/races/{race['id']}/moves", json={"seq": 1, "move": "stop"})
    return race


def socket(site, http, path):
    cookies = "; ".join(f"{name}={value}" for name, value in http.cookies.items())
    url = f"{site.url.replace('http', 'ws')}/ws/v1{path}"
    return connect(url, origin=site.url, additional_headers={"Cookie": cookies})


def next_message(line, *types):
    while (message := json.loads(line.recv(20)))["type"] not in types:
        pass
    return message


def watch(site, http, topic, answer):
    with socket(site, http, "/events") as events:
        events.send(json.dumps({"type": "watch", "topic": topic}))
        return next_message(events, answer, "error")


def test_it_has_its_own_model_route_job_topic_and_export(site):
    ann = guest(site, "Ann")
    race = play_relay(ann, "Green")
    assert (race["kind"], race["team"]) == ("relay", "Green")
    replay = ann.get(f"/api/v1/races/{race['id']}/replay")
    assert ann.post("/api/v1/replays/verify", content=replay.content).json()["verified"]

    scored = [{"team": "Green", "is_scored": True}]
    eventually(lambda: ann.get("/api/v1/me/export").json()["relays"] == scored)
    assert int(ann.get("/relays/scored").text) >= 1
    assert watch(site, ann, "team:Green", "team") == {"type": "team", "relays": 1}
    schema = ann.get("/api/v1/openapi.json").json()
    assert "/api/v1/relays/{team}" in schema["paths"]
    assert "team" in schema["components"]["schemas"]["Race"]["properties"]

    ann.post("/api/v1/me/delete").raise_for_status()
    assert watch(site, guest(site, "Bob"), "team:erased", "team")["relays"] == 1


def test_it_takes_part_in_cleanups_and_restores(site, tmp_path):
    ann = guest(site, "Ann")
    for team in ("abandoned", "Blue"):
        play_relay(ann, team)
    assert "relays: 1" in site.manage("cleanup").stdout

    assert site.manage("backup", tmp_path / "backup.zip").returncode == 0
    copy = Server(tmp_path / "copy", env=SETTINGS)
    done = copy.manage("restore", tmp_path / "backup.zip")
    assert done.returncode == 0, done.stderr
    code = "from tests.relay.models import Relay; print(*Relay.objects.all())"
    assert "restored" in copy.manage("shell", "-c", code).stdout


def test_its_policy_hides_it_on_every_route_and_page(site):
    host, teammate, stranger = (guest(site, name) for name in ("Ann", "Red Bob", "Cat"))
    race = play_relay(host)
    paths = host.get("/api/v1/openapi.json").json()["paths"]
    requests = [(method, path) for path in paths if "{race_id}" in path for method in paths[path]]
    pages = ["", "/replay", "/replay/embed", "/qr.svg"]
    requests += [("get", f"/races/{{race_id}}{page}") for page in pages]
    requests += [("get", "/challenge/{race_id}/{user_id}")]
    assert len(requests) > 20

    def send(http, method, path):
        ids = {"race_id": race["id"], "user_id": host.user["id"], "player": 0}
        return http.request(method, path.format(**ids))

    for method, path in requests:
        for outsider in (stranger, web.Client(base_url=site.url)):
            answer = send(outsider, method, path)
            assert (answer.status_code, "no race with that id" in answer.text) == (404, True), path
        if method == "get" and not re.search("analysis|hint|embed", path):
            answer = send(teammate, method, path)
            assert "no race with that id" not in answer.text, path
            assert "public" not in answer.headers["Cache-Control"], path

    for kind, more in [("ghost", {}), ("practice", {"seq": 0})]:
        body = {kind: {"race": race["id"], "user": host.user["id"], **more}}
        assert stranger.post("/api/v1/races", json=body).status_code == 404
        assert teammate.post("/api/v1/races", json=body).status_code == 201
    for listing in ("/races", "/replays", "/ghosts", f"/users/{host.user['id']}/races"):
        assert race["id"] not in stranger.get(f"/api/v1{listing}").text


def test_races_that_are_made_from_it_are_hidden_too(site):
    host, teammate, stranger = (guest(site, name) for name in ("Ann", "Red Fay", "Cat"))
    race = play_relay(host)
    source = {"race": race["id"], "user": host.user["id"]}
    made = [
        host.post("/api/v1/races", json={"ghost": source, "public": True}).json(),
        host.post("/api/v1/races", json={"practice": source | {"seq": 0}}).json(),
        host.post(f"/api/v1/races/{race['id']}/rematch").json(),
    ]
    host.post(f"/api/v1/races/{made[-1]['id']}/ready")
    host.post(f"/api/v1/races/{made[-1]['id']}/moves", json={"seq": 1, "move": "stop"})
    made.append(host.post(f"/api/v1/races/{made[-1]['id']}/rematch").json())
    for each in made:
        path = f"/api/v1/races/{each['id']}"
        statuses = [http.get(path).status_code for http in (host, teammate, stranger)]
        assert (statuses, each["public"]) == ([200, 200, 404], False), each["kind"]


def test_it_is_never_rated_or_embedded(site):
    host = guest(site, "Ann")
    assert host.post("/api/v1/relays/Red?closed_boards").json()["rated"] is False
    embedded = host.get(f"/races/{play_relay(host)['id']}/replay/embed")
    assert (embedded.status_code, embedded.headers.get("X-Frame-Options")) == (404, None)


def test_its_policy_hides_it_on_the_sockets(site):
    host, teammate, stranger = (guest(site, name) for name in ("Ann", "Red Dan", "Cat"))
    race_id = host.post("/api/v1/relays/Red").json()["id"]
    for outsider in (stranger, web.Client()):
        with socket(site, outsider, f"/races/{race_id}") as line:
            assert next_message(line, "race", "error")["code"] == "not_found"
        assert watch(site, outsider, f"analysis:{race_id}", "analysis")["code"] == "not_found"
    assert watch(site, teammate, f"analysis:{race_id}", "analysis")["status"] == "pending"

    token = web.post(f"{site.url}/api/v1/guests", json={"name": "Red Eve"}).json()["token"]
    with socket(site, web.Client(), f"/races/{race_id}") as line:
        line.send(json.dumps({"type": "auth", "token": token}))
        assert next_message(line, "race")["race"]["id"] == race_id

    with socket(site, teammate, f"/races/{race_id}") as line:
        assert next_message(line, "race")["race"]["status"] == "waiting"
        teammate.patch("/api/v1/me", json={"name": "Dan"}).raise_for_status()
        host.post(f"/api/v1/races/{race_id}/ready")
        assert next_message(line, "race", "error")["code"] == "not_found"
