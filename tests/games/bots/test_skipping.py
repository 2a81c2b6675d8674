from itertools import pairwise

import pytest

from games.accounts import services as accounts
from games.bots import services as bots
from games.bots import skipping
from games.deals.services import make_deal
from games.errors import Forbidden, NotAPlayer
from games.models import Game
from games.races import lobby
from games.solver import jobs
from tests.support.lines import SEED, WIN
from tests.support.services import begin, column, submit, verified_replay, view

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
