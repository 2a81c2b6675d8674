"""Leaderboards, profiles and bans."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games import clock
from games.accounts import erasure, signin, tokens
from games.accounts.selectors import get_token
from games.deals.pool import order_deal
from games.engine.standings import ranks
from games.errors import Forbidden, Unauthenticated
from games.infra.paging import Cursor
from games.models import Rating, User
from games.moderation import bans
from games.modes.daily import selectors as daily_tables
from games.modes.daily import services as daily
from games.modes.practice import create_practice_race
from games.modes.quick import queue
from games.modes.series import services as series
from games.modes.series.selectors import series_view
from games.profiles import selectors as profiles
from games.races import lobby
from games.ratings import selectors as ratings
from tests.support.lines import SEED, WIN
from tests.support.services import (
    account,
    begin,
    finish_in_order,
    quick_match,
    stock_pool,
    submit,
    verified_replay,
)

pytestmark = pytest.mark.usefixtures("services")


def by_link(users, clock, deal=None, **options):
    race = lobby.create_race(users[0], deal or order_deal()[0], seats=len(users), **options)
    for user in users:
        lobby.join(race.id, user)
    begin(race.id, users, clock)
    return race.id


def play_daily(user, clock):
    begin(race_id := daily.enter(user)[0].id, [user], clock)
    finish_in_order(race_id, [user], clock)


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.integers(-1, 2), max_size=12), st.integers(1, 4))
def test_pages_join_up_and_ties_share_a_place(numbers, size):
    Rating.objects.all().delete()
    for number in numbers:
        user = User.objects.create(name="x")
        Rating.objects.create(user=user, mu=number, sigma=1, races=1, shown=number)
    rows, cursor = ratings.leaderboard(size=size)
    while cursor:
        more, cursor = ratings.leaderboard(Cursor.parse(str(cursor)), size)
        rows += more
    assert len({row["user"]["id"] for row in rows}) == len(numbers)
    assert [row["place"] for row in rows] == sorted(ranks([(-number,) for number in numbers]))


def test_a_race_by_link_shows_only_to_those_who_were_in_it(frozen):
    ann, bob, cat = account(), account(), account()
    quick_match(ann, cat, frozen)
    quick_match(cat, ann, frozen)
    stock_pool(seed=SEED)
    private = by_link([ann, bob], frozen, order_deal(winnable=True)[0], grace_s=0)
    frozen.advance(80)
    submit(private, ann, WIN)
    submit(by_link([ann], frozen, order_deal(seed=SEED)[0], public=True), ann, WIN)

    rehearsal = {"race": private, "user": ann.id, "seq": len(WIN) - 1}
    begin(race_id := create_practice_race(ann, rehearsal).id, [ann], frozen)
    submit(race_id, ann, WIN[-1:], first=len(WIN))

    def seen_by(viewer):
        profile = profiles.profile_view(ann, viewer)
        record = [
            (row["user"]["id"], row["wins"], row["losses"], row["ties"])
            for row in profiles.opponents(ann, viewer).rows
        ]
        return profile["races"], [time["best_ms"] for time in profile["best_times"]], record

    assert seen_by(None) == seen_by(cat) == (3, [], [(cat.id, 1, 1, 0)])
    assert seen_by(ann) == seen_by(bob) == (4, [80_000], [(cat.id, 1, 1, 0), (bob.id, 1, 0, 0)])
    latest, first = ratings.history(ann).rows
    assert (first["before"], first["after"]) == (1500, latest["before"])


def test_lists_are_paged_and_make_a_fixed_number_of_queries(frozen, client):
    ann = account()
    client.force_login(ann)
    lists = ["leaderboard", "daily", f"users/{ann.id}/ratings", f"users/{ann.id}/opponents"]
    paths = [f"/api/v1/{path}" for path in (*lists, "ghosts", f"users/{ann.id}/profile")]
    paths += ["/leaderboard", "/daily", f"/players/{ann.id}"]

    def queries_after(rivals):
        for rival in [account() for _ in range(rivals)]:
            quick_match(ann, rival, frozen)
            play_daily(rival, frozen)
        with CaptureQueriesContext(connection) as captured:
            assert {client.get(path).status_code for path in paths} == {200}
        return len(captured)

    stock_pool()
    client.get("/")  # the day's first page extends the session
    assert queries_after(2) == queries_after(20)
    for path, total in zip(paths, (23, 22, 22, 22), strict=False):
        first = client.get(path).json()
        second = client.get(first["next"]).json()
        assert (len(first["results"]), len(second["results"]) + 20) == (20, total)
        assert second["next"] is None
        assert client.get(f"{path}?cursor=1.2.3.{ann.id}").json()["code"] == "invalid"
    for path in paths[-3:]:
        following = client.get(path).text.split('href="?')[-1].split('"')[0].split("#")[0]
        assert client.get(f"{path}?{following}").text != client.get(path).text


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
