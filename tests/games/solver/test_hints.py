import pytest

from games.engine import rules
from games.engine.deals import deal
from games.engine.variants import DEMON, DUCHESS
from games.solver import hints, jobs
from games.solver.solve import solve
from tests.support.lines import SEED


@pytest.mark.parametrize("seed", ["summer", "autumn", "a"])
def test_the_hint_for_the_base_is_the_winning_base_that_the_review_rates_best(seed):
    opening = deal(DUCHESS, seed)
    hinted = jobs.hint(opening, [])["move"]
    assert solve(rules.apply(opening, hinted)).outcome == "win"
    for mistake in jobs.review_game("duchess", seed, [hinted, "stop"])["mistakes"]:
        assert solve(rules.apply(opening, mistake["better"])).outcome != "win"


def test_hints_win_at_demon_even_if_drawing_always_rates_best(monkeypatch):
    class FondOfDrawing:
        def __init__(self, position, unseen, move):
            self.percent = 100 * ("-" not in move)

        def play_up_to(self, games):
            return self

    monkeypatch.setattr(hints, "worth_of", FondOfDrawing)
    position = opening = deal(DEMON, SEED)
    moves = solve(opening).line[:-25]
    for move in moves:
        position = rules.apply(position, move)
    for _ in range(400):
        if position.is_won:
            break
        moves.append(jobs.hint(opening, moves)["move"])
        position = rules.apply(position, moves[-1])
    assert position.is_won


@pytest.mark.parametrize(
    ("moves", "given", "reason"),
    [
        (["r1-f"], {"hints": [(0, "r1-f")]}, "hint"),
        (["r1-f"], {"copied": 1}, "copied"),
        (["r1-f"], {"hints": [(0, "r2-f")]}, None),
        (["r2-f", "undo", "r1-f"], {"hints": [(0, "r1-f")]}, "hint"),
    ],
)
def test_a_move_that_was_not_the_players_choice_is_no_mistake(moves, given, reason):
    found = jobs.review_game("duchess", "autumn", moves, **given)
    assert [(each["seq"], each["reason"]) for each in found["excused"]] == (
        [(len(moves), reason)] if reason else []
    )
    assert len(found["mistakes"]) == (reason is None)


def test_hints_that_were_never_recorded_are_not_blamed_either():
    old_hint = solve(deal(DUCHESS, "autumn")).line[0]
    assert jobs.review_game("duchess", "autumn", [old_hint])["mistakes"]
    found = jobs.review_game("duchess", "autumn", [old_hint], hints=None)
    assert (found["mistakes"], found["excused"][0]["reason"]) == ([], "hint")
