import pytest
from django.test import Client

from games import clock
from games.models import Report
from games.modes.daily import selectors as daily_tables
from games.modes.daily import services as daily
from games.profiles import records
from games.profiles.selectors import profile_view
from games.ratings import selectors as ratings
from games.ratings.services import rebuild
from tests.support.lines import SEED, WIN
from tests.support.services import (
    account,
    begin,
    column,
    paired,
    quick_match,
    started_race,
    stock_pool,
    submit,
    verified_replay,
    view,
)

pytestmark = pytest.mark.usefixtures("services")


def ladder(**options):
    return {row["user"]["name"]: row["rating"] for row in ratings.leaderboard(**options).rows}


def test_an_impossible_win_counts_for_nothing_until_it_is_released(won_match, decide, monkeypatch):
    monkeypatch.setattr(records, "_MIN_RACES_TO_CACHE", 1)
    cheat, bob = account("Cheat"), account("Bob")
    race_id = won_match(cheat, bob, 0.015)
    assert (column(race_id, "held"), column(race_id, "place")) == (["pace", None], [1, 2])
    assert (view(race_id)["rating_changes"], ladder(), rebuild().corrected) == ([], {}, 0)
    assert profile_view(cheat, None)["best_times"] == []
    replay = verified_replay(race_id)
    assert "held" not in replay["players"][0]
    assert list(Report.objects.values_list("user", "reason")) == [(cheat.id, "pace")]

    decide(cheat, "release", race_id)
    assert (column(race_id, "held"), list(ladder())) == ([None, None], ["Cheat", "Bob"])
    assert len(view(race_id)["rating_changes"]) == 2
    assert f"Your rating is now {ladder()['Bob']}" in bob.sanctions.get().message
    assert [time["race"] for time in profile_view(cheat, None)["best_times"]] == [race_id]
    assert (verified_replay(race_id), rebuild().corrected) == (replay, 0)

    decide(cheat, "hold", race_id, reason="On second thoughts.")
    assert (column(race_id, "held"), ladder()) == (["moderator", None], {})
    assert profile_view(cheat, None)["best_times"] == []


def test_a_win_at_a_persons_pace_counts(won_match):
    race_id = won_match(account("Ann"), account("Bob"), 0.5)
    assert (column(race_id, "held"), list(ladder())) == ([None, None], ["Ann", "Bob"])


def test_being_held_is_no_way_out_of_a_loss(frozen, decide):
    race_id = quick_match(account("Ann"), bob := account("Bob"), frozen)
    before = ladder()
    decide(bob, "hold", race_id, reason="A program played.")
    assert (ladder(), rebuild().corrected) == (before, 0)


def test_bots_are_never_held_and_have_their_own_ladder(won_match, frozen):
    race_id = won_match(winner := account("Robin", bot=True), account("Wren", bot=True), 0.015)
    quick_match(account("Ann"), account("Bob"), frozen)
    assert column(race_id, "held") == [None, None]
    assert (list(ladder(of_bots=True)), list(ladder())) == (["Robin", "Wren"], ["Ann", "Bob"])
    assert ratings.entry_of(winner)["place"] == 1
    listed = Client().get("/api/v1/leaderboard?bots=true").json()["results"]
    assert [row["user"]["name"] for row in listed if not row["house_level"]] == ["Robin", "Wren"]


def test_an_open_deal_may_be_rehearsed():
    race_id, ann = started_race(1)
    submit(race_id, ann, WIN)
    assert column(race_id, "held") == [None]


def test_the_daily_table_leaves_out_held_results_and_bots(frozen, decide):
    stock_pool(seed=SEED)
    cheat, idler, bot = account("Cheat"), account("Idler"), account("Robin", bot=True)
    races = {}
    for user, moves in ((cheat, WIN), (bot, WIN), (idler, WIN[:-1])):
        races[user] = daily.enter(user)[0].id
        begin(races[user], [user], frozen)
        submit(races[user], user, moves)
    day = clock.today()
    assert column(races[idler], "held") == [None]
    frozen.advance(16 * 60)
    assert column(races[idler], "held") == ["pace"]  # by running out of time
    assert daily_tables.table(day).rows == []
    (browser := Client()).force_login(cheat)
    assert "Your result is held off the table" in browser.get(f"/daily?day={day}").text

    decide(cheat, "release_all")
    assert [row["user"]["name"] for row in daily_tables.table(day).rows] == ["Cheat"]


def test_a_ban_for_cheating_gives_points_back_and_ends_live_games(frozen, decide):
    cheat, ann, bob, cat = (account(name) for name in ("Cheat", "Ann", "Bob", "Cat"))
    quick_match(ann, bob, frozen)
    before = ladder()
    quick_match(cat, cheat, frozen)
    cats = ladder()["Cat"]
    quick_match(cheat, ann, frozen)
    begin(live := paired(cheat, bob, frozen), [cheat, bob], frozen)
    submit(live, cheat, ["r1-f"])
    submit(live, bob, ["stop"])
    assert ladder()["Ann"] < before["Ann"]

    decide(cheat, "ban_for_cheating", reason="A program played.")
    assert (view(live)["status"], view(live)["rating_changes"]) == ("finished", [])
    assert (ladder(), rebuild().corrected) == (before | {"Cat": cats}, 0)
    assert f"is now {before['Ann']}" in ann.sanctions.get(kind="refund").message
    assert not cat.sanctions.exists()
