"""A record that is kept and added to is the same as one worked out afresh."""

from datetime import timedelta
from unittest.mock import patch

import pytest
from django.core.cache.backends.dummy import DummyCache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import clock
from games.deals.pool import order_deal
from games.models import Game
from games.modes.contest import services as contests
from games.modes.series import services as series
from games.profiles import records
from games.races import lobby
from tests.support.night import Night
from tests.support.services import account, begin, finish_in_order, quick_match, submit

pytestmark = pytest.mark.usefixtures("services")


@pytest.fixture(autouse=True)
def keep_every_record(monkeypatch):
    monkeypatch.setattr(records, "_MIN_RACES_TO_CACHE", 0)


def races_seen(user, *viewers):
    kept = [records.record_of(user, viewer) for viewer in viewers]
    with patch.object(records, "cache", DummyCache("", {})):
        assert kept == [records.record_of(user, viewer) for viewer in viewers]
    return [record.races for record in kept]


def test_an_old_lobby_counts_when_it_is_played_after_later_races(frozen):
    ann, bob, cat = account(), account(), account()
    lobby.join(private := lobby.create_race(ann, order_deal()[0]).id, bob)
    quick_match(ann, cat, frozen)
    assert races_seen(ann, None, ann, bob) == [1, 1, 1]
    begin(private, [ann, bob], frozen)
    assert races_seen(ann, None, ann, bob) == [1, 1, 1]
    finish_in_order(private, [bob, ann], frozen)
    quick_match(cat, ann, frozen)
    assert races_seen(ann, None, ann, bob) == races_seen(ann, None, ann, bob) == [2, 3, 3]
    assert records.record_of(ann, ann).losses == {bob.id: 1, cat.id: 1}


def test_a_game_that_appears_behind_a_later_one_is_counted(frozen):
    ann, bob = account(), account()
    for _ in range(2):
        quick_match(ann, bob, frozen)
    late = Game.objects.filter(pk=ann.games.earliest("pk").pk)
    late.update(user=account())
    assert races_seen(ann, None) == [1]
    late.update(user=ann)
    assert races_seen(ann, None) == [2]


def test_a_round_stops_counting_when_it_is_made_void(frozen):
    night = Night(frozen, "Ann Bob")
    ann, bob = night.users
    first = night.play(ann, bob)
    night.play(bob, ann)
    assert races_seen(ann, ann, night.host) == [2, 2]
    series.void_round(night.id, night.host, first)
    assert races_seen(ann, ann, night.host) == [1, 1]
    night.play(ann, bob)
    assert races_seen(ann, ann, night.host) == [2, 2]


def test_a_contest_adds_its_meeting_when_the_other_has_played(frozen):
    ann, bob = account(), account()
    options, closes_at = {"seats": 2, "countdown_s": 0}, clock.now() + timedelta(days=1)
    contest = contests.create_contest(ann, {}, options, closes_at=closes_at, play=False)
    for player, moves, seen in ((ann, ["r1-f", "stop"], [1, 0]), (bob, ["stop"], [1, 1])):
        begin(race_id := contests.enter(contest.id, player)[0].id, [player], frozen)
        submit(race_id, player, moves)
        assert races_seen(ann, ann, bob) == seen
    assert records.record_of(ann, ann).wins == {bob.id: 1}


def test_an_unchanged_record_is_not_added_up_again(frozen):
    ann = account()
    quick_match(ann, account(), frozen)
    first = records.record_of(ann, None)
    with CaptureQueriesContext(connection) as captured:
        assert records.record_of(ann, None) == first
    assert len(captured) == 2  # whether the kept games are all there, and whether any is new
