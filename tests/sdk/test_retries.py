"""What the client sends again, against a stand-in for the server and its gateway."""

import httpx
import pytest

from duchess_client import ApiError, Client, Unreachable


def problem(status, code):
    body = {"status": status, "code": code, "detail": "No."}
    return httpx.Response(status, json=body, headers={"Content-Type": "application/problem+json"})


@pytest.fixture
def answers(monkeypatch):
    """Each request takes the next of these."""
    queue = []
    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", lambda self, request: queue.pop(0))
    return queue


@pytest.fixture
def client():
    return Client("http://127.0.0.1:1", "token")


@pytest.mark.parametrize("status", [502, 503, 504])
@pytest.mark.parametrize(
    "call",
    [
        lambda client: client.change_password("old", "new"),
        lambda client: client.delete_account("old"),
        lambda client: client.upgrade("Ann", "new"),
    ],
)
def test_a_gateways_error_is_not_taken_to_mean_that_nothing_happened(answers, client, call, status):
    answers += [httpx.Response(status, text="Bad Gateway"), problem(401, "unauthenticated")]
    with pytest.raises(Unreachable, match="may have been done"):
        call(client)
    assert len(answers) == 1


def test_a_search_is_retried_though_registering_at_the_same_path_is_not(answers, client):
    answers += [httpx.Response(502), httpx.Response(200, json={"results": [1], "next": None})]
    assert list(client.find_users("a")) == [1]


def test_the_servers_own_word_that_it_did_nothing_is_retried(answers, client):
    answers += [problem(503, "unavailable"), httpx.Response(204)]
    client.change_password("old", "new")
    assert answers == []


def test_a_refusal_that_the_first_try_may_have_caused_is_not_reported_as_one(answers, client):
    answers += [httpx.Response(502), problem(404, "not_found"), problem(404, "not_found")]
    with pytest.raises(Unreachable, match="may have been done"):
        client.revoke_token("id")
    with pytest.raises(ApiError):
        client.revoke_token("id")


def test_ignored_fields_are_logged(answers, client, caplog):
    answers.append(httpx.Response(201, json={}, headers={"Ignored-Fields": "sets"}))
    client.create_race(sets=3)
    assert caplog.messages == ["POST /races ignored: sets"]


def test_a_broken_stream_of_replays_is_resumed_after_its_last_whole_line(client, monkeypatch):
    def cut_off():
        yield b'{"race": "a"}\n{"race": "b"}\n{"ra'
        raise httpx.RemoteProtocolError("incomplete chunked read")

    def answer(self, request):
        asked.append(dict(request.url.params))
        return httpx.Response(200, content=cut_off() if len(asked) == 1 else b'{"race": "c"}\n')

    asked, since = [], "2026-01-01T00:00:00+01:00"
    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", answer)
    assert [replay["race"] for replay in client.replays(since)] == ["a", "b", "c"]
    assert asked == [{"since": since}, {"since": since, "after": "b"}]
