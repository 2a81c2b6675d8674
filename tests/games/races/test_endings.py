"""What ends a race early, and what must not."""

from itertools import pairwise

import pytest

from games import clock
from games.accounts import erasure
from games.accounts import services as accounts
from games.bots import services as bots
from games.bots import skipping
from games.deals.services import make_deal
from games.errors import Forbidden, GameOver, NotAPlayer, NotStarted
from games.models import Game, Race
from games.moderation import bans
from games.modes.series import entries
from games.modes.series import services as series
from games.races import lobby
from games.solver import jobs
from tests.support.lines import SEED, WIN
from tests.support.night import Night
from tests.support.services import begin, column, started_race, submit, verified_replay, view

pytestmark = pytest.mark.usefixtures("services")


@pytest.fixture
def solver_in_process(monkeypatch):
    monkeypatch.setattr(
        "games.infra.offload.ask_solver", lambda job, *args: getattr(jobs, job)(*args)
    )


def against_bots(frozen, *levels, **options):
    ann = accounts.create_guest()
    options = {"seats": 1 + len(levels), "countdown_s": 0} | options
    race_id = lobby.create_race(ann, make_deal("duchess", SEED)[0], **options).id
    for level in levels:
        bots.seat_bot(race_id, ann, level)
    begin(race_id, [ann], frozen)
    return race_id, ann, *(game.user for game in Game.objects.exclude(user=ann))


def test_the_race_gives_the_idle_deadline_once_it_applies(frozen):
    race_id, ann, bob = started_race()
    assert view(race_id)["idle_ends_at"] is None
    submit(race_id, ann, ["stop"])
    frozen.advance(100)
    submit(race_id, bob, ["r1-f"])
    promised = clock.timestamp(clock.to_datetime(frozen.ms + 120_000))
    frozen.advance(119.999)
    assert (view(race_id)["status"], view(race_id)["idle_ends_at"]) == ("running", promised)
    frozen.advance(0.001)
    assert (view(race_id)["status"], view(race_id)["idle_ends_at"]) == ("finished", None)


def test_a_house_bot_that_has_stopped_never_ends_a_persons_game(frozen):
    race_id, _, bot = against_bots(frozen, 1)
    submit(race_id, bot, ["stop"])
    frozen.advance(899)
    assert (column(race_id, "status")[0], view(race_id)["idle_ends_at"]) == ("playing", None)


@pytest.mark.usefixtures("solver_in_process")
def test_skipping_plays_the_bots_games_out_at_their_own_pace(frozen):
    race_id, ann, first, _ = against_bots(frozen, 1, 3)
    plan = bots.moves_after(Game.objects.get(user=first), [])
    frozen.advance(5)
    submit(race_id, first, plan[:2])
    with pytest.raises(Forbidden, match="still playing"):
        skipping.finish_now(race_id, ann)
    with pytest.raises(NotAPlayer):
        skipping.finish_now(race_id, accounts.create_guest())
    submit(race_id, ann, ["stop"])
    assert view(race_id)["only_bots_left"]

    for _ in range(2):
        assert skipping.finish_now(race_id, ann).status == "finished"
    moves, times = zip(*verified_replay(race_id)["players"][1]["moves"], strict=True)
    assert list(moves) == plan[: len(moves)]
    assert len(moves) > 30
    assert all(700 <= later - earlier <= 3600 for earlier, later in pairwise(times[1:]))


@pytest.mark.usefixtures("solver_in_process")
def test_skipping_gives_a_bot_no_move_past_the_deadline(frozen):
    race_id, ann, _ = against_bots(frozen, 1, time_limit_s=20)
    submit(race_id, ann, ["stop"])
    skipping.finish_now(race_id, ann)
    replay = verified_replay(race_id)
    assert (replay["ended_ms"], replay["players"][1]["status"]) == (20_000, "timed_out")
    assert 3 < len(replay["players"][1]["moves"]) < 30


@pytest.mark.usefixtures("solver_in_process")
def test_skipping_after_a_win_leaves_the_bots_only_the_grace(frozen):
    race_id, ann, _ = against_bots(frozen, 2, grace_s=10)
    submit(race_id, ann, WIN)
    skipping.finish_now(race_id, ann)
    assert (verified_replay(race_id)["ended_ms"], column(race_id, "place")) == (10_000, [1, 2])


def test_only_the_host_ends_a_round_and_only_a_void_one(frozen):
    night = Night(frozen, "Ann Bob")
    ann, first = night.users[0], night.race_id
    with pytest.raises(NotStarted):
        skipping.finish_now(first, night.host)
    begin(first, night.users, frozen)
    with pytest.raises(Forbidden):
        skipping.finish_now(first, night.host)
    version = view(first)["version"]
    series.void_round(night.id, night.host, first)
    assert (view(first)["void"], view(first)["version"]) == (True, version + 1)
    with pytest.raises(Forbidden):
        skipping.finish_now(first, ann)
    skipping.finish_now(first, night.host)
    assert verified_replay(first)
    assert [each["number"] for each in night.view()["schedule"]] == [1, 1]


@pytest.mark.parametrize("when", ["countdown", "running"])
def test_no_round_waits_for_a_removed_player(frozen, when):
    night = Night(frozen, "Ann Bob")
    (ann, bob), first = night.users, night.race_id
    Race.objects.update(countdown_s=3)
    lobby.start(first, night.host)
    frozen.advance(3 if when == "running" else 0)
    assert view(first)["status"] == when
    entries.leave(night.id, night.host, bob.id)
    frozen.advance(3)
    assert (view(first)["removed"], column(first, "status")) == ([bob.id], ["playing", "timed_out"])
    with pytest.raises(GameOver):
        submit(first, bob, ["r1-f"])
    frozen.advance(600)  # nor does the removal hurry the others
    submit(first, ann, ["r1-f", "stop"])
    assert verified_replay(first)["players"][0]["place"] == 1


@pytest.mark.parametrize("end", [erasure.delete_account, bans.ban])
def test_no_race_waits_for_a_user_who_is_gone(end):
    race_id, ann, bob = started_race()
    submit(race_id, ann, ["r1-f", "stop"])
    end(bob)
    assert column(race_id, "status") == ["stopped", "timed_out"]
    assert verified_replay(race_id)
