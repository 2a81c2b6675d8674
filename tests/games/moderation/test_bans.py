import pytest
from django.test import Client

from games import clock
from games.accounts import erasure, signin, tokens
from games.accounts.selectors import get_token
from games.errors import Forbidden, Unauthenticated
from games.models import User
from games.moderation import bans
from games.modes.daily import selectors as daily_tables
from games.modes.quick import queue
from games.modes.series import services as series
from games.modes.series.selectors import series_view
from games.races import lobby
from games.ratings import selectors as ratings
from tests.support.services import (
    account,
    begin,
    finish_in_order,
    play_daily,
    quick_match,
    stock_pool,
    verified_replay,
)

pytestmark = pytest.mark.usefixtures("services")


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
        client.post("/admin/games/user/", {"action": action, "_selected_action": cheat.pk})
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
