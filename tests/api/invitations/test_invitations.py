"""A site that is by invitation, through its API and sockets."""

import re

import pytest
from django.urls import URLResolver, get_resolver

from duchess_client import ApiError
from duchess_client import Client as SdkClient
from tests.support import web
from tests.support.clients import Client, running_race
from tests.support.competitions import local_time
from tests.support.invitations import INVITED, invite, invited_guest
from tests.support.lines import WIN

PASSWORD = "a long enough phrase"

# A route belongs here only if it shows no name or race. The rest must ask for a sign-in.
OPEN_TO_STRANGERS = {
    "POST /api/v1/guests", "POST /api/v1/users", "POST /api/v1/tokens", "POST /api/v1/recover",
    "POST /api/v1/code", "GET /api/v1/keys",
    "/api/v1/openapi.json", "/api/docs", "/healthz", "/metrics", "/robots.txt",
    "/.well-known/oauth-authorization-server", "/oauth/token", "/oauth/revoke",
    "/sign-in", "/sign-out", "/recover", "/register", "/guest", "/join", "/code", "/banned",
    "/language", "/terms", "/privacy", "/contact", "/races/ID/replay/embed",
    "/shells/quick", "/shells/rematch", "/shells/search",
}  # fmt: skip


@pytest.fixture
def closed(own_server):
    return own_server(INVITED | {"DUCHESS_POOL_SIZE": "1"}).start()


def all_paths(patterns, prefix="/"):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from all_paths(each.url_patterns, prefix + str(each.pattern))
        elif not (path := prefix + str(each.pattern)).startswith("/admin"):
            path = re.sub(r"\^.*", "openapi.json", path)
            yield re.sub(r"<.*?>", "ID", re.sub(r"<int:.*?>", "0", path))


def test_a_stranger_gets_no_name_or_race_from_any_route(closed):
    link = invite(closed)
    ann, bob = (invited_guest(closed, link, name) for name in ("Annabel", "Bob"))
    race_id = running_race(ann, bob, public=True)
    ann.play(race_id, WIN)
    bob.play(race_id, ["stop"])

    reached = set()
    with web.Client(base_url=closed.url) as stranger:
        for path in all_paths(get_resolver().url_patterns):
            is_api = path.startswith("/api/v1/") and not path.endswith(".json")
            for method in ["GET", "POST", "PATCH", "DELETE"] if is_api else ["GET"]:
                answer = stranger.request(method, path.replace("ID", race_id))
                assert "Annabel" not in answer.text
                to_sign_in = answer.headers.get("Location", "").startswith("/sign-in")
                if not to_sign_in and "Sign in to see this" not in answer.text[:200]:
                    reached.add(f"{method} {path}" if is_api else path)
        assert stranger.get("/admin/games/user/").headers["Location"].startswith("/admin/login/")
        assert stranger.get("/robots.txt").text == "User-agent: *\nDisallow: /\n"
    assert reached == OPEN_TO_STRANGERS

    assert Client(closed.url).refusal("GET", "/leaderboard") == (401, "unauthenticated")
    assert Client(closed.url, "mistyped").refusal("GET", "/races") == (401, "unauthenticated")
    replay = bob.send("GET", f"/races/{race_id}/replay")
    assert "private" in replay.headers["Cache-Control"]
    assert "public" not in replay.headers["Cache-Control"]


def test_a_strangers_sockets_say_nothing_until_they_sign_in(closed):
    ann, stranger = invited_guest(closed, invite(closed)), Client(closed.url)
    race_id = running_race(ann, public=True)
    with stranger.socket(race_id) as socket:
        assert socket.next()["code"] == "unauthenticated"
        socket.send(type="auth", token=ann.token)
        assert socket.until("race")["id"] == race_id
    with stranger.events() as events:
        for topic in ("public", f"user:{ann.id}", f"analysis:{race_id}"):
            events.send(type="watch", topic=topic)
            assert events.next()["code"] == "unauthenticated"


def test_revoking_an_overlays_key_closes_its_race_socket(closed):
    ann = invited_guest(closed, invite(closed))
    key = ann.post("/me/tokens", {"name": "Stream", "scopes": ["overlay"]})
    with Client(closed.url).socket(f"{running_race(ann)}?key={key['token']}") as socket:
        socket.until("race")
        ann.send("DELETE", f"/me/tokens/{key['id']}")
        assert socket.until("error")["code"] == "unauthenticated"


def test_an_invitation_admits_until_it_is_used_up_or_withdrawn(closed):
    stranger, link = Client(closed.url), invite(closed, "--uses", "2", "--note", "Gran")
    account = {"name": "Gran", "password": PASSWORD}
    for code in (None, "", "a" * 24, "Zoë"):
        assert stranger.refusal("POST", "/guests", {"invite": code}) == (403, "forbidden")
        assert stranger.refusal("POST", "/users", account | {"invite": code}) == (403, "forbidden")

    weak = {"name": "Gran", "password": "short", "invite": link}
    assert stranger.refusal("POST", "/users", weak) == (400, "invalid")  # and it spends nothing
    gran = Client.account(
        closed.url, "Gran", invite=f" <{link.upper().replace('INVITE', 'invite')}>. "
    )
    assert f"{link}  Gran, 1 of 2 used" in closed.manage("invite", "--list").stdout
    guest = invited_guest(closed, link.rpartition("=")[2])
    assert stranger.refusal("POST", "/guests", {"invite": link}) == (403, "forbidden")
    assert guest.post("/users", account | {"name": "Grandad"})["user"]["id"] == guest.id
    assert gran.refusal("POST", "/users", account | {"name": "Twin"}) == (403, "forbidden")

    link = invite(closed)
    stays = invited_guest(closed, link)
    assert "withdrawn" in closed.manage("invite", "--withdraw", link).stdout
    assert stranger.refusal("POST", "/guests", {"invite": link}) == (403, "forbidden")
    assert stays.get("/leaderboard")["results"] == []
    assert closed.manage("invite", "--list").stdout == "No invitation is open.\n"


def test_a_clubs_invitation_counts_and_the_operator_can_withdraw_it(closed):
    ann, stranger = invited_guest(closed, invite(closed), "Ann"), Client(closed.url)
    club = ann.post("/clubs", {"name": "Tuesdays", "time_zone": "UTC", "listed": True})
    bob = invited_guest(closed, club["invite_url"], "Bob")
    bob.post(f"/clubs/{club['id']}/join")
    page = web.get(club["invite_url"])
    assert ("Tuesdays" in page.text, "Bob" in page.text) == (True, False)
    assert web.get(f"{club['url']}?invite=none").status_code == 403

    code = ann.post(f"/clubs/{club['id']}/members", {"name": "Margaret"})["code"]
    assert stranger.post("/code", {"code": code})["user"]["name"] == "Margaret"
    plan = {"first_at": local_time(days=1), "nights": 1, "rounds": 1}
    feed = ann.post(f"/clubs/{club['id']}/seasons", plan)["calendar_url"]
    assert [web.get(each).status_code for each in (feed, feed.partition("?")[0])] == [200, 401]

    assert "Ann's club Tuesdays" in closed.manage("invite", "--list").stdout
    assert closed.manage("invite", "--withdraw", club["invite_url"]).returncode == 0
    assert stranger.refusal("POST", "/guests", {"invite": club["invite"]}) == (403, "forbidden")
    invited_guest(closed, ann.get(f"/clubs/{club['id']}")["invite"])


def test_the_python_client_takes_an_invitation(closed):
    link = invite(closed)
    with pytest.raises(ApiError, match="by invitation"):
        SdkClient.guest(closed.url)
    with SdkClient.guest(closed.url, "Ann", invite=link) as ann:
        assert ann.me()["guest"]
    with SdkClient.register(closed.url, "My bot", PASSWORD, bot=True, invite=link) as bot:
        assert bot.me()["bot"]
