import random

import pytest
from django.core.management import call_command

from games.accounts import erasure
from games.accounts import services as accounts
from games.deals.services import make_deal
from games.models import Game, Rating
from games.modes.rematch import services as rematch
from games.races import lobby, timer
from games.races.kinds import Policy
from games.ratings import selectors as ratings
from games.ratings.services import rebuild
from tests.support.services import (
    account,
    begin,
    finish_in_order,
    paired,
    quick_match,
    stock_pool,
    submit,
    verified_replay,
    view,
)

pytestmark = pytest.mark.usefixtures("services")


def table():
    return [(row["user"]["id"], row["rating"], row["races"]) for row in ratings.leaderboard().rows]


def test_a_rated_race_counts_once(frozen):
    ann, bob = account(), account()
    race_id = quick_match(ann, bob, frozen)
    submit(race_id, bob, ["stop"], first=2)  # sent again
    frozen.advance(1000)
    timer.advance_due_races()
    assert table() == [(ann.id, 1576, 1), (bob.id, 1424, 1)]
    assert view(race_id)["rating_changes"][0] == {"user": ann.id, "before": 1500, "after": 1576}
    assert verified_replay(race_id)["rated"]


@pytest.mark.parametrize("are_bots", [False, True])
def test_a_guest_makes_it_unrated_and_bots_stay_off_the_peoples_table(frozen, are_bots):
    rival = account(bot=True) if are_bots else accounts.create_guest()
    assert view(quick_match(account(bot=are_bots), rival, frozen))["rated"] == are_bots
    assert table() == []


def test_a_rematch_of_a_rated_race_is_not_rated(frozen):
    ann, bob = account(), account()
    first = quick_match(ann, bob, frozen)
    stock_pool()
    again = rematch.offer_or_accept(first, ann).id
    lobby.join(again, bob)
    begin(again, [ann, bob], frozen)
    finish_in_order(again, [ann, bob], frozen)
    assert table()[0] == (ann.id, 1576, 1)


@pytest.mark.parametrize("how", ["closes the page", "stops", "deletes the account"])
def test_walking_away_is_a_loss(frozen, how):
    ann, bob = account(), account()
    race_id = paired(ann, bob, frozen)
    begin(race_id, [ann, bob], frozen)
    if how == "stops":
        submit(race_id, bob, ["stop"])
    elif how == "deletes the account":
        erasure.delete_account(bob, "a long enough phrase")
    submit(race_id, ann, ["r1-f"])
    frozen.advance(900)
    assert [change["after"] for change in view(race_id)["rating_changes"]] == [1576, 1424]


@pytest.mark.parametrize("moves", [[], ["stop"]])
def test_a_race_in_which_nobody_moved_changes_nothing(frozen, moves):
    ann, bob = account(), account()
    race_id = paired(ann, bob, frozen)
    begin(race_id, [ann, bob], frozen)
    if moves:
        submit(race_id, ann, moves)
    frozen.advance(900)
    assert (view(race_id)["status"], table()) == ("finished", [])


def test_the_gain_from_one_opponent_stops(frozen):
    ann, bob, climb = account(), account(), []
    for _ in range(8):
        quick_match(ann, bob, frozen)
        climb.append(table()[0][1])
    assert climb[:5] == sorted(set(climb))
    assert ratings.entry_of(ann)["provisional"]
    for _ in range(5):
        quick_match(ann, account(), frozen)
    assert ratings.entry_of(ann).items() >= {"races": 10, "provisional": False}.items()


def test_a_rebuild_gets_the_same_numbers(frozen):
    chance, users = random.Random(7), [account() for _ in range(4)]
    for number in range(40):
        quick_match(*chance.sample(users, 2), frozen)
        frozen.advance(86400 * (20 if number % 16 == 15 else 0))

    def everything():
        changes = Game.objects.values_list("rating_before", "rating_after")
        return list(Rating.objects.order_by("pk").values()), list(changes)

    live = everything()
    assert (None, None) in live[1]  # some meetings were one too many
    assert call_command("rebuild_ratings") == "Rated races: 40, players: 4, ratings corrected: 0"

    Rating.objects.filter(user=users[0]).delete()
    Rating.objects.filter(user=users[1]).update(shown=3000)
    Rating.objects.create(user=account(), mu=2000, sigma=1, races=99, shown=2000)
    Game.objects.update(rating_after=1)
    assert call_command("rebuild_ratings").endswith("ratings corrected: 3")
    assert everything() == live


@pytest.fixture
def rated_race(frozen, monkeypatch):
    monkeypatch.setattr(Policy, "is_rated", lambda policy, race: True)

    def play(*users, starters=None):
        deal = make_deal()[0]
        race = lobby.create_race(users[0], deal, others=users[1:], seats=4, countdown_s=0)
        for user in starters or users:
            lobby.set_ready(race.id, user)
        lobby.start(race.id, users[0], ready_only=True)
        finish_in_order(race.id, starters or users, frozen)
        return view(race.id)

    return play


def test_three_players_are_rated_and_their_meetings_counted_apart_from_a_pairs(rated_race):
    ann, bob, cat = account(), account(), account()
    counted = [len(rated_race(ann, bob, cat)["rating_changes"]) for _ in range(6)]
    counted += [len(rated_race(ann, bob)["rating_changes"]) for _ in range(6)]
    assert counted == [3, 3, 3, 3, 3, 0, 2, 2, 2, 2, 2, 0]
    assert rebuild().corrected == 0


def test_a_race_that_starts_with_one_player_is_not_rated(rated_race):
    race = rated_race(ann := account(), account(), starters=[ann])
    assert (race["status"], race["rated"], race["rating_changes"]) == ("finished", False, [])
