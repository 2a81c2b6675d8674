from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import httpx
import pytest
import requests
from authlib.integrations.requests_client import OAuth2Session as AuthlibSession
from django.core import serializers
from oauthlib.oauth2 import InvalidGrantError, WebApplicationClient
from requests_oauthlib import OAuth2Session
from websockets.exceptions import ConnectionClosed

from games import clock
from games.models import Authorization, Token, User
from games.moderation import bans
from games.oauth import selectors, services
from tests.support import web
from tests.support.clients import Client, running_race
from tests.support.oauth import BACK, PASSWORD, VERIFIER, App, Person


@pytest.fixture(scope="module")
def app(server):
    return App(server.url, BACK, "http://127.0.0.1/back", "org.example.app:/back")


@pytest.fixture(scope="module")
def person(server):
    return Person(server.url)


def error_of(response):
    return response.status_code, response.json()["error"]


def is_signed_in(app, tokens):
    return app.client(tokens).send("GET", "/me").status_code == 200


def assert_closed_as_revoked(socket):
    assert socket.until("error")["code"] == "unauthenticated"
    with pytest.raises(ConnectionClosed):
        socket.until("nothing")


def test_a_stock_client_signs_in_from_the_metadata_alone(server, app, person, monkeypatch):
    monkeypatch.setenv("OAUTHLIB_INSECURE_TRANSPORT", "1")  # the test's server has no certificate
    found = web.get(f"{server.url}/.well-known/oauth-authorization-server").json()
    assert (found["issuer"], found["code_challenge_methods_supported"]) == (server.url, ["S256"])
    desktop = "http://127.0.0.1:49152/back"
    session = OAuth2Session(app.id, redirect_uri=desktop, scope=["read", "play"], pkce="S256")
    back = person.allow(session.authorization_url(found["authorization_endpoint"])[0])
    assert str(back).startswith(f"{desktop}?")
    first = session.fetch_token(found["token_endpoint"], authorization_response=str(back))
    second = session.refresh_token(found["token_endpoint"])
    assert session.get(f"{server.url}/api/v1/me").json() == person.api.user
    assert not is_signed_in(app, first)
    url, headers, body = WebApplicationClient(app.id).prepare_token_revocation_request(
        found["revocation_endpoint"], second["access_token"]
    )
    assert web.post(url, headers=headers, content=body).status_code == 200
    assert not is_signed_in(app, second)
    with pytest.raises(InvalidGrantError):
        session.refresh_token(found["token_endpoint"])


@pytest.mark.parametrize("secret", [None, ""])
def test_authlibs_client_signs_in_refreshes_and_signs_out(server, app, person, secret):
    session = AuthlibSession(app.id, secret, redirect_uri=BACK, code_challenge_method="S256")
    link, _ = session.create_authorization_url(
        f"{server.url}/oauth/authorize", code_verifier=VERIFIER
    )
    endpoint = f"{server.url}/oauth/token"
    session.fetch_token(
        endpoint, authorization_response=str(person.allow(link)), code_verifier=VERIFIER
    )
    assert is_signed_in(app, tokens := session.refresh_token(endpoint))
    session.revoke_token(f"{server.url}/oauth/revoke")
    assert not is_signed_in(app, tokens)


def test_a_token_plays_on_both_sockets_through_a_refresh_and_never_manages_the_account(app, person):
    client = app.client(tokens := app.sign_in(person))
    for method, path in [("GET", "/me/tokens"), ("GET", "/me/apps"), ("POST", "/me/delete")]:
        assert client.refusal(method, path) == (403, "forbidden")
    assert [token["name"] for token in person.api.get("/me/tokens")["results"]] == ["Sign-in"]
    with client.events() as events, client.socket(running_race(client)) as socket:
        assert app.refresh(tokens).status_code == 200
        assert socket.play(["r1-f", "stop"])["status"] == "stopped"
        assert events.until("race", status="finished")


def test_scopes_default_to_reading_and_a_refresh_cannot_widen_them(app, person):
    reads = app.sign_in(person, scope=None)
    assert reads["scope"] == "read"
    assert app.client(reads).refusal("POST", "/races") == (403, "forbidden")
    assert error_of(app.refresh(reads, scope="read play")) == (400, "invalid_scope")
    narrowed = app.refresh(app.sign_in(person), scope="read").json()
    assert app.client(narrowed).refusal("POST", "/races") == (403, "forbidden")
    assert app.client(app.refresh(narrowed).json()).post("/races")


@pytest.mark.parametrize(
    "changes",
    [
        {"redirect_uri": f"{BACK}/more"},
        {"redirect_uri": f"{BACK}?next=1"},
        {"redirect_uri": "https://club.example:8443/back"},
        {"redirect_uri": "https://club.example.evil.example/back"},
        {"redirect_uri": "http://127.0.0.1:80@evil.example/back"},
        {"redirect_uri": "http://127.0.0.1:99999/back"},
        {"redirect_uri": "http://127.0.0.1:5000/other"},
        {"redirect_uri": None},
        {"redirect_uri": "https://evil.example/", "response_type": "token"},
        {"client_id": "a" * 24},
        {"client_id": "\x00é"},
    ],
)
def test_an_unknown_app_or_address_is_never_redirected_to(app, person, changes):
    page = person.browser.get(app.link(**changes))
    assert (page.status_code, "link does not work" in page.text) == (400, True)
    assert "evil.example" not in page.text


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"scope": "read account"}, "invalid_scope"),
        ({"scope": "overlay"}, "invalid_scope"),
        ({"scope": "é\x00"}, "invalid_scope"),
        ({"response_type": "token"}, "unsupported_response_type"),
        ({"code_challenge": None, "code_challenge_method": None}, "invalid_request"),
        ({"code_challenge_method": "plain"}, "invalid_request"),
        ({"code_challenge_method": None}, "invalid_request"),
        ({"code_challenge": "short"}, "invalid_request"),
    ],
)
def test_other_faults_go_back_to_the_app_but_a_stranger_only_gets_a_link(
    app, person, changes, error
):
    back = httpx.URL(person.browser.get(app.link(**changes)).headers["Location"])
    assert str(back).startswith(BACK)
    assert (back.params["error"], back.params["state"]) == (error, "the state.")
    page = web.get(app.link(**changes))
    assert (page.status_code, "Go back to club.example" in page.text) == (400, True)


def test_refusing_and_forged_consent(app, person):
    back = httpx.URL(person.submit(app.link()).headers["Location"])
    assert (back.params["error"], "code" in back.params) == ("access_denied", False)
    assert person.browser.post(app.link(), data={"allow": person.api.id}).status_code == 403
    assert person.browser.get(app.link(allow=person.api.id)).status_code == 200


def test_a_native_app_is_sent_back_by_its_own_scheme(app, person):
    person.browser.get(link := app.link(redirect_uri="org.example.app:/back"))
    form = {"allow": person.api.id, "csrfmiddlewaretoken": person.browser.cookies["csrftoken"]}
    cookies = dict(person.browser.cookies)
    sent = requests.post(link, form, cookies=cookies, allow_redirects=False)
    assert sent.headers["Location"].startswith("org.example.app:/back?code=")


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"code_verifier": "w" * 43}, "invalid_grant"),
        ({"code_verifier": None}, "invalid_request"),
        ({"code_verifier": "é" * 43}, "invalid_request"),
        ({"redirect_uri": "http://127.0.0.1/back"}, "invalid_grant"),
        ({"client_id": "a" * 24}, "invalid_client"),
        ({"client_id": None}, "invalid_client"),
        ({"grant_type": "password"}, "unsupported_grant_type"),
        ({"grant_type": 'é"\x00'}, "unsupported_grant_type"),
    ],
)
def test_a_bad_exchange_gets_its_error_and_does_not_spend_the_code(app, person, changes, error):
    code = person.allow(app.link()).params["code"]
    assert error_of(app.exchange(code, **changes)) == (400, error)
    answer = app.exchange(code)
    assert (answer.status_code, answer.headers["Cache-Control"]) == (200, "no-store")


def test_json_is_refused_with_what_to_send(app):
    answer = web.post(f"{app.url}/oauth/token", json={}, headers={"Origin": "https://a.example"})
    assert "x-www-form-urlencoded" in answer.json()["error_description"]
    assert answer.headers["Access-Control-Allow-Origin"] == "*"


def test_another_app_can_do_nothing_with_this_ones_secrets(server, app, person):
    other, code = App(server.url), person.allow(app.link()).params["code"]
    assert error_of(other.exchange(code)) == (400, "invalid_grant")
    tokens = app.exchange(code).json()
    for stolen in (
        other.exchange(code),
        other.refresh(tokens),
        other.post("revoke", token=tokens["access_token"]),
    ):
        assert error_of(stolen) == (400, "invalid_grant")
    assert app.post("revoke", token=person.api.token).status_code == 200
    assert is_signed_in(app, tokens)
    assert person.api.get("/me")


def test_a_code_or_a_refresh_token_used_twice_ends_what_it_gave(app, person):
    tokens = app.exchange(code := person.allow(app.link()).params["code"]).json()
    assert error_of(app.exchange(code, code_verifier="w" * 43)) == (400, "invalid_grant")
    assert is_signed_in(app, tokens)
    assert error_of(app.exchange(code)) == (400, "invalid_grant")
    assert not is_signed_in(app, tokens)

    first = app.sign_in(person)
    latest = app.refresh(app.refresh(first).json()).json()
    assert error_of(app.refresh(first)) == error_of(app.refresh(latest)) == (400, "invalid_grant")
    assert not is_signed_in(app, latest)


def test_refreshes_at_once_all_get_the_same_tokens(app, person):
    first = app.sign_in(person)
    with ThreadPoolExecutor(4) as pool:
        answers = [answer.json() for answer in pool.map(app.refresh, [first] * 4)]
    assert len({(each["access_token"], each["refresh_token"]) for each in answers}) == 1
    assert is_signed_in(app, answers[0])
    assert is_signed_in(app, app.refresh(answers[0]).json())


@pytest.fixture
def skip(monkeypatch):
    """Moves the running clock of a `patchable_server` forward."""

    def skip(**period):
        now_ms, ms = clock.now_ms, int(timedelta(**period).total_seconds() * 1000)
        monkeypatch.setattr(clock, "now_ms", lambda: now_ms() + ms)

    return skip


def test_a_lost_refresh_can_be_repeated_only_for_a_short_while(patchable_server, skip):
    app = App(patchable_server)
    lost = app.refresh(first := app.sign_in(Person(patchable_server))).json()
    skip(seconds=90)
    again = app.refresh(first).json()
    assert again["expires_in"] <= lost["expires_in"] - 90
    assert again == lost | {"expires_in": again["expires_in"]}
    skip(seconds=31)
    assert error_of(app.refresh(first)) == (400, "invalid_grant")
    assert not is_signed_in(app, lost)


def test_a_refresh_token_lapses_after_90_idle_days(patchable_server, skip):
    app, person = App(patchable_server), Person(patchable_server)
    used, idle = app.sign_in(person), app.sign_in(person, scope="read")
    skip(days=89)
    used = app.refresh(used).json()
    assert not selectors.lapsed_tokens()
    skip(days=2)
    assert [token.scopes for token in selectors.lapsed_tokens()] == [["read"]]
    assert error_of(app.refresh(idle)) == (400, "invalid_grant")
    assert app.refresh(used).status_code == 200
    skip(days=91)
    assert person.api.get("/me/allowed-apps")["results"] == []


@pytest.fixture
def quick_rechecks(settings):
    settings.WAITS = settings.WAITS._replace(access_recheck=0.1)


def test_sockets_close_when_their_token_expires_unrefreshed(quick_rechecks, patchable_server, skip):
    app, person = App(patchable_server), Person(patchable_server)
    kept, left = app.sign_in(person), app.sign_in(person)
    race_id = person.api.post("/races")["id"]
    with (
        app.client(kept).events() as refreshed,
        app.client(left).events() as events,
        app.client(left).socket(race_id) as socket,
    ):
        socket.until("race")
        Token.objects.exclude(expires_at=None).update(expires_at=clock.now() + timedelta(seconds=9))
        assert app.refresh(kept).status_code == 200
        skip(seconds=10)
        assert_closed_as_revoked(events)
        assert_closed_as_revoked(socket)
        refreshed.settle()


def test_recovering_an_account_ends_its_apps_tokens_codes_keys_and_sockets(server, app):
    person = Person(server.url)
    client = app.client(tokens := app.sign_in(person))
    code = person.allow(app.link()).params["code"]
    key = person.api.post("/me/tokens", {"name": "Overlay", "scopes": ["overlay"]})["token"]
    [recovery_code, *_] = person.api.post("/me/recovery-codes", {"password": PASSWORD})["codes"]
    body = {"name": person.api.user["name"], "code": recovery_code, "new_password": PASSWORD}
    with (
        client.events() as events,
        client.socket(running_race(client)) as socket,
        Client(server.url).events(f"overlay:{key}") as overlay,
    ):
        socket.until("game")
        owner = Client(server.url, Client(server.url).post("/recover", body)["token"])
        for each in (events, socket, overlay):
            assert_closed_as_revoked(each)
    assert error_of(app.refresh(tokens)) == error_of(app.exchange(code)) == (400, "invalid_grant")
    assert [token["name"] for token in owner.get("/me/tokens")["results"]] == ["Sign-in"]


def test_of_many_exchanges_at_once_at_most_one_succeeds(app, person):
    code = person.allow(app.link()).params["code"]
    with ThreadPoolExecutor(6) as pool:
        statuses = sorted(answer.status_code for answer in pool.map(app.exchange, [code] * 6))
    assert statuses == [200, *[400] * 5]


@pytest.mark.parametrize(
    "end",
    [
        lambda app, person, tokens: app.post("revoke", token=tokens["access_token"]),
        lambda app, person, tokens: person.api.call("DELETE", f"/me/allowed-apps/{app.id}"),
        lambda app, person, tokens: app.owner.call("DELETE", f"/me/apps/{app.id}"),
        lambda app, person, tokens: person.api.post("/me/delete", {"password": PASSWORD}),
        lambda app, person, tokens: app.owner.post("/me/delete", {"password": PASSWORD}),
    ],
    ids=["app", "user", "owner", "user deleted", "owner deleted"],
)
def test_each_way_of_revoking_closes_both_sockets(server, end):
    app, person = App(server.url), Person(server.url)
    client = app.client(tokens := app.sign_in(person))
    with client.events() as events, client.socket(running_race(client)) as socket:
        socket.until("game")
        end(app, person, tokens)
        assert_closed_as_revoked(events)
        assert_closed_as_revoked(socket)
    assert app.refresh(tokens).status_code == 400


@pytest.mark.parametrize("who", ["user", "owner"])
def test_a_ban_ends_an_apps_tokens_and_codes_for_good(patchable_server, who):
    app, person = App(patchable_server), Person(patchable_server)
    tokens, code = app.sign_in(person), person.allow(app.link()).params["code"]
    banned = User.objects.get(pk=(person.api if who == "user" else app.owner).id)
    with app.client(tokens).events() as events:
        bans.ban(banned)
        assert_closed_as_revoked(events)
    bans.lift_ban(banned)
    assert error_of(app.refresh(tokens)) == error_of(app.exchange(code)) == (400, "invalid_grant")


def test_the_sweep_finishes_a_ban_of_an_owner_that_was_cut_short(patchable_server):
    app = App(patchable_server)
    tokens = app.sign_in(Person(patchable_server))
    User.objects.filter(pk=app.owner.id).update(
        is_active=False, banned=True, deactivated_at=clock.now()
    )
    bans.reannounce_deactivations()
    assert not is_signed_in(app, tokens)


def test_secrets_are_stored_hashed_and_expire(patchable_server, skip):
    app, person = App(patchable_server), Person(patchable_server)
    tokens, code = app.sign_in(person), person.allow(app.link()).params["code"]
    stored = serializers.serialize("json", [*Authorization.objects.all(), *Token.objects.all()])
    for secret in (code, tokens["access_token"], *tokens["refresh_token"].split(".")):
        assert secret not in stored

    skip(seconds=tokens["expires_in"] + 1)
    assert error_of(app.exchange(code)) == (400, "invalid_grant")
    assert "expired" in app.client(tokens).send("GET", "/me").json()["detail"]
    assert is_signed_in(app, app.refresh(tokens).json())


def test_past_the_limit_of_devices_the_oldest_is_signed_out(patchable_server, monkeypatch):
    monkeypatch.setattr(services, "MAX_AUTHORIZATIONS", 2)
    app, person = App(patchable_server), Person(patchable_server)
    devices = [app.sign_in(person, scope=scope) for scope in ("read", "read play", "read")]
    assert [is_signed_in(app, tokens) for tokens in devices] == [False, True, True]
    [allowed] = person.api.get("/me/allowed-apps")["results"]
    assert (allowed["owner"], allowed["scopes"]) == (app.owner.user, ["read", "play"])
    assert person.api.get("/me/export")["allowed_apps"] == [allowed]


@pytest.mark.parametrize(
    "uri",
    [
        "http://club.example/back",
        "http://127.0.0.1.evil.example/",
        "https://club.example/back#top",
        "https://*.club.example/",
        "https://me@club.example/",
        "https://club.example:port/",
        "https://[/",
        "https:///back",
        "javascript:alert(1)",
        "club.example/back",
        "https://club.example/\ud800",
        f"https://club.example/{'a' * 500}",
    ],
)
def test_an_unsafe_address_cannot_be_registered(app, uri):
    answer = app.owner.send("POST", "/me/apps", {"name": "App", "redirect_uris": [BACK, uri]})
    assert (answer.status_code, len(answer.json()["errors"]["redirect_uris"])) == (400, 1)


def test_apps_are_for_accounts_and_only_their_owners_delete_them(server, app, person):
    body = {"name": "App", "redirect_uris": [f" {BACK}\r", "", BACK]}
    assert Client.guest(server.url).refusal("POST", "/me/apps", body) == (403, "forbidden")
    assert person.api.post("/me/apps", body)["redirect_uris"] == [BACK]
    assert person.api.refusal("DELETE", f"/me/apps/{app.id}") == (404, "not_found")


def test_an_app_cannot_report_in_its_users_name(patchable_server):
    app, person = App(patchable_server), Person(patchable_server)
    report = {"user": app.owner.id, "reason": "other"}
    assert app.client(app.sign_in(person)).refusal("POST", "/reports", report) == (403, "forbidden")
    assert person.api.post("/reports", report)["user"] == app.owner.id
