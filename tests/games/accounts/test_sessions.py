"""What a page does with the link and the cookies that it is opened with."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.utils import timezone

from games.accounts import services as accounts
from tests.support.services import account, quick_match, started_race

pytestmark = pytest.mark.usefixtures("services")


@pytest.mark.parametrize(
    "path", ["/daily?day=2999-01-01", "/daily?day=soon", "/leaderboard?cursor=x"]
)
def test_an_error_page_names_no_field(client, path):
    page = client.get(path)
    assert (page.status_code, "day:" in page.text, "cursor" in page.text) == (400, False, False)


def test_another_sites_session_cookie_is_neither_read_nor_touched(client, settings):
    client.post("/guest")
    guest = client.get("/api/v1/me").json()
    assert settings.SESSION_COOKIE_NAME.startswith("duchess_")
    client.cookies["sessionid"] = "a" * 32
    assert client.get("/api/v1/me").json() == guest
    assert "sessionid" not in client.post("/sign-out").cookies
    assert "sessionid" not in client.get("/").cookies


def test_the_released_cookie_signs_in_and_is_given_our_name(client, settings):
    client.force_login(guest := accounts.create_guest("Zoë"))
    client.cookies["sessionid"] = client.cookies.pop(settings.SESSION_COOKIE_NAME).value
    assert "Zoë" in client.get("/").text
    client.cookies["sessionid"] = "a" * 32
    assert client.get("/api/v1/me").json()["id"] == guest.id


def test_the_first_visit_of_each_day_extends_the_cookie(client, settings, frozen):
    client.post("/guest")
    Session.objects.update(expire_date=timezone.now() + timedelta(days=1))
    renewals = []
    for away_s in (0, 60, 86400):
        frozen.advance(away_s)
        cookie = client.get("/daily").cookies.get(settings.SESSION_COOKIE_NAME)
        renewals.append(cookie and cookie["max-age"] // 86400)
    assert renewals == [365, None, 365]
    assert Session.objects.get().expire_date > timezone.now() + timedelta(days=364)


@pytest.mark.parametrize("method", ["get", "post"])
def test_an_account_is_not_offered_a_second_one_as_if_it_kept_its_races(client, method):
    client.force_login(ann := account("Ann"))
    fields = {"name": "Other", "password": "a long enough phrase"}
    page = getattr(client, method)("/register", fields, follow=True)
    assert "You are signed in as Ann" in page.text
    assert client.get("/api/v1/me").json()["id"] == ann.id


@pytest.mark.parametrize(
    ("host", "warns"), [("127.0.0.1:8000", True), ("localhost", True), ("192.168.1.5", False)]
)
def test_a_link_that_no_friend_can_open_comes_with_a_warning(client, settings, host, warns):
    settings.ALLOWED_HOSTS = ["*"]
    race_id, _ = started_race(1)
    page = client.get(f"/races/{race_id}", headers={"Host": host}).text
    assert (f"http://{host}/races/{race_id}" in page, "only on this computer" in page) == (
        True,
        warns,
    )


def test_two_different_counts_have_different_labels(client, frozen):
    quick_match(ann := account(), account(), frozen)
    assert "Races finished" in client.get(f"/players/{ann.id}").text
    assert "Rated races" in client.get("/leaderboard").text


def test_the_reference_says_where_to_make_a_token(client):
    assert 'a token in <a href="/settings">' in client.get("/api/docs").text


def test_a_page_opens_even_if_its_session_cannot_be_extended(client, monkeypatch):
    def disk_is_full(*arguments, **options):
        raise OperationalError("database or disk is full")

    client.force_login(accounts.create_guest("Zoë"))
    monkeypatch.setattr(Session, "save", disk_is_full)
    assert "Zoë" in client.get("/").text
