import random
import subprocess
import sys

import pytest

from games.engine import rules
from games.engine.deals import deal
from games.engine.game import GameState, Status, UndoRule
from games.engine.variants import VARIANTS
from games.solver import jobs, packed
from games.solver.compiled import zeros
from games.solver.packing import pack, step_of
from games.solver.solve import solve
from tests.support.lines import SEED, WIN
from tests.support.positions import can_win_unpruned, small_position
from tests.support.reference import reference


def wins(opening, line):
    game = GameState.start(opening, UndoRule.OFF)
    for move in line:
        game = game.play(move, 0)
    return game.status is Status.WON


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_pruning_changes_no_verdict(variant):
    chance, found = random.Random(1), []
    for _ in range(150):
        position = small_position(variant, chance)
        found.append(solve(position).outcome)
        assert found[-1] == ("win" if can_win_unpruned(position) else "loss"), position
    assert min(found.count("win"), found.count("loss")) >= 10


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_the_packed_rules_are_the_engines(variant):
    chance = random.Random(2)
    children, steps = zeros(packed.MOST_STEPS * packed.SIZE), zeros(packed.MOST_STEPS)
    for seed in range(40):
        position = deal(variant, str(seed))
        for _ in range(130):
            if not (legal := rules.legal_moves(position)):
                break
            carrying = [move for move in legal if "-" in move]
            if position.base:
                count = packed.expand(*pack(position), 0, children, steps, 0, False)
                assert set(steps[:count]) == {step_of(position, move) for move in carrying}
                for move in carrying:
                    child = list(steps[:count]).index(step_of(position, move)) * packed.SIZE
                    state = pack(rules.apply(position, move))[1]
                    assert sorted(children[child : child + 4]) == sorted(state[:4])
                    assert list(children[child + packed.RESERVE : child + packed.SIZE]) == list(
                        state[packed.RESERVE :]
                    )
            position = rules.apply(position, chance.choice(legal + carrying * 3))


@pytest.mark.parametrize("variant", VARIANTS)
def test_lines_win_and_results_repeat(variant):
    solved = [jobs.solve_deal(variant, str(seed), 30_000) for seed in range(8)]
    assert any(each["winnable"] for each in solved)
    for each in solved:
        assert each == jobs.solve_deal(variant, each["seed"], 30_000)
        assert not each["winnable"] or wins(deal(VARIANTS[variant], each["seed"]), each["line"])


def test_running_out_of_budget_is_never_a_loss():
    starved = jobs.solve_deal("duchess", SEED, 10)
    assert (starved["winnable"], set(starved["bases"].values())) == (None, {"unknown"})


def test_a_win_that_a_player_made_counts_where_the_search_ran_out():
    solved = jobs.solve_deal("duchess", SEED, 10, [WIN])
    assert (solved["winnable"], solved["bases"]["r3"], solved["line"]) == (True, "win", WIN)


def test_no_reference_verdict_is_contradicted():
    rows = reference("duchess_verdicts.jsonl")
    for row in rows[:20] + [row for row in rows if "loss" in row["bases"].values()]:
        for fan, outcome in jobs.solve_deal("duchess", row["seed"], 50_000)["bases"].items():
            assert {outcome, row["bases"][fan]} != {"win", "loss"}


def test_web_workers_do_not_load_the_solver():
    code = "import sys, config.asgi, config.urls, config.cli; assert 'numba' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
