import pytest
from django.test import Client

from games import clock
from games.accounts import erasure, signin, tokens
from games.accounts.selectors import get_token
from games.accounts.services import create_guest
from games.errors import Forbidden, Unauthenticated
from games.models import User
from games.moderation import bans, recounts
from games.modes.daily import selectors as daily_tables
from games.modes.quick import queue
from games.modes.series import services as series
from games.modes.series.selectors import series_view
from games.profiles.selectors import opponents
from games.races import lobby
from games.ratings import selectors as ratings
from tests.support.services import (
    account,
    begin,
    finish_in_order,
    play_daily,
    quick_match,
    started_race,
    stock_pool,
    told,
    verified_replay,
    view,
)

pytestmark = pytest.mark.usefixtures("services")

TERMS = {"confirm": "Ban them", "reason": "Spam."}


def test_an_admin_bans_an_account_and_lifts_the_ban(frozen, client):
    cheat, bob = account("Cheat"), account()
    race_id = quick_match(cheat, bob, frozen)
    replay, token = verified_replay(race_id), tokens.create_sign_in_token(cheat)
    stock_pool(2)
    play_daily(cheat, frozen)
    night = series.create_series(bob, 2, {}, {"seats": 2})
    lobby.join(first := night.races.get().id, cheat)
    begin(first, [cheat, bob], frozen)
    finish_in_order(first, [cheat, bob], frozen)
    queue.wait(cheat)
    (browser := Client()).force_login(cheat)
    client.force_login(User.objects.create_superuser("Admin", "a long enough phrase"))

    def tables_listing_them(action):
        client.post("/admin/games/user/", {"action": action, "_selected_action": cheat.pk} | TERMS)
        standings = series_view(series.advance_series(night.id), "")["standings"]
        tables = ratings.leaderboard().rows, daily_tables.table(clock.today()).rows, standings
        return sum(row["user"]["id"] == cheat.id for table in tables for row in table)

    assert tables_listing_them("ban") == 0
    assert queue.wait(account()) is None
    assert verified_replay(race_id) == replay
    with pytest.raises(Unauthenticated):
        get_token(token)
    with pytest.raises(Unauthenticated):
        signin.check_password("Cheat", "the wrong phrase")
    with pytest.raises(Forbidden, match="banned"):
        signin.check_password("Cheat", "a long enough phrase")

    assert tables_listing_them("lift_ban") == 3
    assert browser.get("/api/v1/me").status_code == 401
    browser.force_login(signin.check_password("Cheat", "a long enough phrase"))
    assert browser.get("/api/v1/me").json()["id"] == cheat.id


def test_a_ban_cannot_bring_a_deleted_account_back():
    erasure.delete_account(gone := account(), "a long enough phrase")
    for act in (bans.ban, bans.lift_ban):
        with pytest.raises(Forbidden):
            act(gone)


def test_banning_a_selection_asks_first_and_lengthens_no_ban(client, moderator):
    bans.ban(bob := account("Bob"), moderator, "Abuse.", days=3)
    chosen = {"action": "ban", "_selected_action": [bob.pk, account("Cat").pk]}
    assert "is banned already, until" in client.post("/admin/games/user/", chosen).text
    assert User.objects.filter(banned=True).count() == 1
    client.post("/admin/games/user/", chosen | TERMS)
    ends = dict(User.objects.filter(banned=True).values_list("name", "banned_until"))
    assert (ends["Bob"] is not None, ends["Cat"], bob.sanctions.count()) == (True, None, 1)


@pytest.mark.parametrize("make", [account, create_guest])
def test_a_banned_browser_is_shown_why_and_becomes_no_new_guest(make, frozen):
    (browser := Client()).force_login(user := make())
    bans.ban(user, None, "Abuse.", days=1)
    for answer in (browser.get("/daily"), browser.post("/guest", headers={"X-CSRFToken": "-"})):
        assert (answer.status_code, "Reason: Abuse." in answer.text) == (403, True)
    assert (User.objects.count(), browser.head("/banned").status_code) == (1, 403)

    frozen.advance(86400)
    bans.lift_expired_bans()
    assert browser.get("/daily").status_code == 200
    assert browser.get("/api/v1/me").status_code == (200 if user.guest else 401)


def test_asking_about_a_ban_with_a_cookie_that_was_just_replaced_signs_nobody_out(settings):
    (browser := Client()).cookies[settings.SESSION_COOKIE_NAME] = "a" * 32
    answer = browser.head("/banned")
    assert (answer.status_code, dict(answer.cookies)) == (204, {})


def test_a_banned_player_is_not_shown_as_out_of_time():
    race_id, ann, _ = started_race()
    bans.ban(ann)
    assert view(race_id)["removed"] == [ann.id]


def test_refunds_are_stored_work_that_outlives_a_lost_worker(frozen, monkeypatch):
    cheats, ann = [account(), account()], account()
    for cheat in cheats:
        quick_match(cheat, ann, frozen)
    monkeypatch.setattr("games.profiles.records._MIN_RACES_TO_CACHE", 1)
    assert [row["losses"] for row in opponents(ann, None).rows] == [1, 1]
    with monkeypatch.context() as broken:
        broken.setattr(recounts, "rebuild", lambda: 1 / 0)
        for cheat in cheats:
            bans.ban(cheat, for_cheating=True)
        with pytest.raises(ZeroDivisionError):
            recounts.run_pending()
    recounts.run_pending()
    assert ratings.entry_of(ann), "the lost worker still has its lease"

    frozen.advance(20)
    recounts.run_pending()
    recounts.run_pending()
    assert told(ann) == [
        "A player who beat you has been banned for cheating, so their wins no longer count. "
        "No rated race of yours counts now."
    ]
    ann.refresh_from_db()
    assert (ratings.entry_of(ann), opponents(ann, None).rows) == (None, [])
