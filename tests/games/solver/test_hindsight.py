import random
from functools import cache

import pytest

from games.engine import rules
from games.engine.deals import deal
from games.engine.diagrams import board
from games.engine.variants import DUCHESS, VARIANTS
from games.solver import beam, exhaustive, hindsight, jobs
from games.solver.compiled import zeros
from games.solver.history import stages_of
from games.solver.packing import moves_of, pack, pack_later
from games.solver.pruning import is_deadlocked
from games.solver.solve import solve
from tests.support.lines import SEED, WIN, position_after
from tests.support.positions import can_win_unpruned, careless_game, small_position
from tests.support.reference import reference

each_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)


def search(position, origin=None, lost=None, budget=20_000):
    steps, lost = zeros(beam.LONGEST_LINE), zeros(1 << 16) if lost is None else lost
    question = pack_later(position, origin or position)
    outcome, _, count = exhaustive.search(*question, lost, budget, steps)
    if outcome == beam.WIN:
        moves_of(position, list(steps[:count]))  # the engine must agree
    return {beam.WIN: "win", beam.LOSS: "loss", beam.UNKNOWN: "unknown"}[outcome]


@each_variant
def test_pruning_changes_no_verdict(variant):
    chance = random.Random(3)
    positions = [small_position(variant, chance) for _ in range(150)]
    found = [search(position) for position in positions]
    assert found == ["win" if can_win_unpruned(each) else "loss" for each in positions]
    assert min(found.count("win"), found.count("loss")) >= 10


@each_variant
def test_with_a_shared_table_it_agrees_with_the_beam_along_real_games(variant):
    chance, compared = random.Random(4), []
    for seed in range(25):
        opening = deal(variant, str(seed))
        stages, lost = stages_of(opening, careless_game(opening, chance, 110)), zeros(1 << 19)
        for stage in stages[:10:-7]:
            ours = search(stage.position, stages[1].position, lost, 5000)
            compared.append({ours, solve(stage.position, 3000).outcome})
    assert {"win", "loss"} not in compared
    assert min(compared.count({"win"}), compared.count({"loss"})) >= 20


def test_no_position_of_a_reference_win_is_called_lost():
    for row in [row for row in reference("duchess_verdicts.jsonl") if row.get("line")][:25]:
        stages, lost = stages_of(deal(DUCHESS, row["seed"]), row["line"]), zeros(1 << 18)
        for stage in stages[:0:-1]:
            assert search(stage.position, stages[1].position, lost, 300) != "loss"


@pytest.mark.parametrize(
    ("piles", "is_lost"),
    [
        ("t1 AC KH; t2 AD KS", False),
        ("t1 AC KH; t2 AH KC", True),  # each King waits for the Ace under the other
        ("t1 2C AH KC", True),
        ("t1 2C AH KS", False),
    ],
)
def test_a_pile_that_runs_past_the_base_can_bury_what_it_needs(piles, is_lost):
    assert is_deadlocked(pack(board(f"f AS; {piles}"))[1], 0) == is_lost


@cache
def of_deal():
    return jobs.analyse_deal("duchess", SEED, [])


def test_the_move_that_lost_it():
    # The line is sound until its redeal. Drawing through the last pass then throws it away.
    sound = [WIN[0], "draw", "undo", *WIN[1 : WIN.index("redeal") + 1]]
    position = position_after(WIN[: WIN.index("redeal") + 1])
    found = jobs.analyse_game(
        "duchess", SEED, [*sound, *["draw"] * len(position.stock), "stop"], of_deal()
    )
    assert found["lost_at"] == found["winnable_until"] + 1 > len(sound)
    assert (found["losing_move"], found["ended_winnable"]) == (found["lost_at"], False)
    last_win = position._replace(turned=found["winnable_until"] - len(sound))
    assert can_win_unpruned(rules.apply(last_win, found["winning_move"]))
    for seq, can_win in ((found["winnable_until"], True), (found["lost_at"], False)):
        assert can_win_unpruned(position._replace(turned=seq - len(sound))) == can_win


@pytest.mark.parametrize(
    ("moves", "until"), [([], 0), ([WIN[0], "restart", "stop"], 1), (WIN[:9], 9), (WIN, len(WIN))]
)
def test_a_win_that_was_never_lost(moves, until):
    found = jobs.analyse_game("duchess", SEED, moves, of_deal())
    assert (found["winnable_until"], found["lost_at"]) == (until, None)
    assert (found["losing_move"], found["ended_winnable"]) == (None, True)


def test_the_base_that_is_advised_is_the_one_that_a_hint_gives():
    found = jobs.analyse_game("duchess", SEED, ["stop"], of_deal())
    assert (
        found["winning_move"] == jobs.hint(deal(DUCHESS, SEED), [])["move"] != of_deal()["line"][0]
    )


def test_the_losing_move_is_named_though_the_player_restarted_afterwards():
    sound = WIN[: WIN.index("redeal") + 1]
    stuck = [*sound, *["draw"] * len(position_after(sound).stock)]
    found = jobs.analyse_game("duchess", SEED, [*stuck, "restart", "stop"], of_deal())
    assert len(sound) < found["losing_move"] <= len(stuck)


def test_a_losing_move_is_named_though_moves_were_undone_just_before_it():
    sound = WIN[: WIN.index("redeal") + 1]
    found = jobs.analyse_game(
        "duchess", SEED, [*sound, *["draw"] * len(position_after(sound).stock)], of_deal()
    )
    moves = [*sound, *["draw"] * (found["lost_at"] - len(sound)), "undo", "draw"]
    assert jobs.analyse_game("duchess", SEED, moves, of_deal())["losing_move"] == len(moves)


def test_a_search_that_runs_out_gives_a_range_and_a_way_to_win(monkeypatch):
    for budget in ("_FIRST_PROOF_BUDGET", "_SECOND_PROOF_BUDGET"):
        monkeypatch.setattr(hindsight, budget, 50)
    moves = [WIN[0], *["draw"] * 36, "redeal", *["draw"] * 36]
    found = jobs.analyse_game("duchess", SEED, moves, of_deal())
    assert found["losing_move"] is None
    assert found["lost_at"] > found["winnable_until"] + 1
    last_win = position_after([*moves[: found["winnable_until"]], found["winning_move"]])
    assert solve(last_win).outcome == "win"
