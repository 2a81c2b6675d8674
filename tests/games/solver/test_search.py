import random
import subprocess
import sys
from functools import cache

import pytest

from games.engine import rules
from games.engine.deals import deal
from games.engine.diagrams import board
from games.engine.game import GameState, Status, UndoRule
from games.engine.variants import DUCHESS, VARIANTS
from games.solver import jobs, packed
from games.solver.compiled import zeros
from games.solver.packing import pack, step_of
from games.solver.solve import solve
from tests.support.lines import SEED, WIN, position_after
from tests.support.reference import reference


def wins(opening, line):
    game = GameState.start(opening, UndoRule.OFF)
    for move in line:
        game = game.play(move, 0)
    return game.status is Status.WON


def can_win_unpruned(start):
    """Every position that the engine can reach, with nothing left out."""
    seen, open_positions = {start}, [start]
    while open_positions:
        position = open_positions.pop()
        if position.is_won:
            return True
        fresh = {rules.apply(position, move) for move in rules.legal_moves(position)} - seen
        seen |= fresh
        open_positions += fresh
    return False


def small_position(variant, chance):
    """Thirteen cards from home, scattered so that some of these can be won and some cannot."""
    ranks = ("A23456789TJQK" * 2)[chance.randrange(13) :][:13]
    short = dict(
        zip(
            chance.sample("CDHS", 4),
            chance.choice([(7, 6, 0, 0), (9, 2, 1, 1), (11, 2, 0, 0)]),
            strict=True,
        )
    )
    cards = [rank + suit for suit, count in short.items() for rank in ranks[13 - count :]]
    chance.shuffle(cards)
    piles = [
        f"f {' '.join(rank + suit for rank in ranks[: 13 - count])}"
        for suit, count in short.items()
    ]
    piles += [f"t{number} {cards.pop()}" for number in "1234"]
    fans = ["r1"] if variant.refills_spaces else ["r1", "r2"]
    piles += [f"{fan} {cards.pop()} {cards.pop()}" for fan in fans]
    turned = chance.randrange(len(cards))
    piles += [f"w {' '.join(cards[:turned])}", f"stock {' '.join(cards[turned:])}"]
    is_redealt = variant == DUCHESS and chance.random() < 0.6
    return board(";".join(piles + ["redealt"] * is_redealt), variant)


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
    for seq, can_win in ((found["winnable_until"], True), (found["lost_at"], False)):
        assert can_win_unpruned(position._replace(turned=seq - len(sound))) == can_win


@pytest.mark.parametrize(
    ("moves", "until"), [([], 0), (["r1-f", "restart", "stop"], 0), (WIN[:9], 9), (WIN, len(WIN))]
)
def test_a_win_that_was_never_lost(moves, until):
    found = jobs.analyse_game("duchess", SEED, moves, of_deal())
    assert (found["winnable_until"], found["lost_at"]) == (until, None)


def test_web_workers_do_not_load_the_solver():
    code = "import sys, config.asgi, config.urls, config.cli; assert 'numba' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
