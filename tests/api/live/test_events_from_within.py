"""The event socket, with a hand inside the server."""

import time
from contextlib import ExitStack

import pytest
from django.db.backends.utils import CursorWrapper

from api.live.events import hub, online
from api.live.events.feed import Feed
from api.live.outbox import Outbox
from api.modes.quick import waiting
from games.infra.bus import get_bus
from games.models import Token
from tests.support.clients import Client, in_a_while, play_contest, running_race
from tests.support.needs import eventually


@pytest.fixture
def brief_waits(settings):
    brief = dict.fromkeys(["socket_repair", "access_recheck", "job_poll", "readiness_grace"], 0.1)
    settings.WAITS = settings.WAITS._replace(**brief)


@pytest.fixture
def url(brief_waits, patchable_server):
    return patchable_server


def test_every_kind_of_lost_message_is_made_good(url, monkeypatch):
    ann, bob = Client.guest(url), Client.guest(url)
    with bob.events("public") as socket:
        monkeypatch.setattr(get_bus(), "deliver", lambda topic, message: None)
        ann.post("/challenges", {"to": bob.id})
        socket.until("challenge", status="open")
        ann.play(race_id := running_race(ann, public=True), ["stop"])
        socket.until("race", id=race_id, status="finished")
        bob.post(f"/series/{ann.post('/series', {'rounds': 1})['id']}/join")
        socket.until("series")
        made = ann.post("/contests", {"closes_at": in_a_while(), "seats": 1, "countdown_s": 0})
        play_contest(bob, made["id"], ["stop"])
        socket.until("contest", status="finished")
        bob.call("DELETE", f"/me/tokens/{bob.get('/me/tokens')['results'][0]['id']}")
        assert socket.until("error")["code"] == "unauthenticated"


def test_no_query_is_about_an_idle_socket_and_none_is_left_behind(url, monkeypatch):
    users, queries, execute = [Client.guest(url) for _ in range(5)], [], CursorWrapper._execute

    def note(self, sql, params, *rest):
        queries.append(f"{sql} {params}")
        return execute(self, sql, params, *rest)

    with ExitStack() as stack:
        for user in users:
            stack.enter_context(user.events("public", f"user:{user.id}"))
        keys = [*(user.id for user in users), *Token.objects.values_list("pk", flat=True)]
        monkeypatch.setattr(CursorWrapper, "_execute", note)
        time.sleep(1)
        assert any("games_bulletin" in query for query in queries)
        assert [query for query in queries if any(key in query for key in keys)] == []
    held = [hub._listeners, online._sockets, online._left_at, online._stored, waiting._waiting]
    eventually(lambda: not any(held))


def test_a_revocation_that_posts_no_bulletin_is_found_once_the_socket_is_used(url):
    ann, bob = Client.guest(url), Client.guest(url)
    with bob.events() as socket:
        Token.objects.filter(user=bob.id).delete()
        ann.post("/challenges", {"to": bob.id})
        assert socket.until("error")["code"] == "unauthenticated"


def test_a_state_that_was_overtaken_is_not_told_even_to_a_new_listener(ann):
    race = ann.get(f"/races/{running_race(ann)}")
    bulletin = {"kind": "race", "subject": race["id"], "audience": ["crossed"]}
    feed, listener = Feed(), hub.Listener("", "en", Outbox(), [])
    feed.hear(bulletin | {"id": 2, "view": race})
    hub.subscribe("crossed", listener)
    feed.hear(bulletin | {"id": 1, "view": race | {"version": 1, "status": "waiting"}})
    hub.unsubscribe("crossed", listener)
    assert listener.outbox.take_now() == {}
