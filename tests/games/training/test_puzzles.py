import json
from collections import Counter
from itertools import accumulate

import pytest
from django.core.management import call_command

from games.accounts import erasure
from games.accounts import services as accounts
from games.engine import diagrams, rules
from games.engine.habits import habit_of
from games.errors import BadMove, IllegalMove, Invalid
from games.models import User
from games.operations.cleanup import clean_up
from games.solver import puzzles as solver
from games.solver.bots import obvious_move
from games.solver.solve import solve
from games.training.puzzles import services as puzzles
from games.training.puzzles.models import FirstTry, Puzzle, PuzzleRating
from games.training.puzzles.shipped import shipped_puzzles
from tests.support.services import account

SHIPPED = list(shipped_puzzles().values())


def end_of(position, moves):
    for move in moves:
        assert move in rules.legal_moves(position)
        position = rules.apply(position, move)
    return position


def test_every_shipped_puzzle_can_be_won_and_its_obvious_move_loses():
    assert len({each["diagram"] for each in SHIPPED}) == len(SHIPPED) >= 300
    for each in SHIPPED:
        position, line = diagrams.board(each["diagram"]), each["line"].split()
        assert diagrams.diagram(position) == each["diagram"]
        assert end_of(position, line).is_won
        assert obvious_move(position) == each["trap"]
        assert solve(rules.apply(position, each["trap"])).outcome == "loss"
        assert solver.obvious_line(end_of(position, line[: each["key_moves"]]))[1].is_won


def test_the_shipped_puzzles_vary_in_difficulty_and_in_their_answers():
    bands = Counter(min(max(each["rating"], 900), 1999) // 300 for each in SHIPPED)
    assert min(bands[band] for band in (3, 4, 5, 6)) >= 15
    assert sum(each["line"].startswith("draw") for each in SHIPPED) < 0.55 * len(SHIPPED)
    habits = Counter(each["habit"] for each in SHIPPED)
    assert min(habits[habit] for habit in ("fans", "spaces", "redeal")) >= 30


def test_the_command_makes_the_shipped_file(tmp_path):
    call_command("make_puzzles", endings=2, fans=0, output=tmp_path / "made.jsonl")
    made = (tmp_path / "made.jsonl").read_text().splitlines()
    assert json.loads(made[0]) == SHIPPED[0]


@pytest.mark.parametrize("each", SHIPPED[::30])
def test_any_move_that_keeps_the_win_is_accepted_and_only_a_proved_loss_fails(each):
    start, line = diagrams.board(each["diagram"]), each["line"].split()
    for index, position in enumerate(accumulate(line[:3], rules.apply, initial=start)):
        for move in rules.legal_moves(position):
            moves = [*line[:index], move]
            verdict = solver.judge(start, line, moves)
            outcome = solve(rules.apply(position, move), 2_000_000).outcome
            assert verdict["status"] in (
                ("failed", "open") if outcome == "loss" else ("open", "solved")
            )
            assert verdict["line"] is None or end_of(start, verdict["line"]).is_won


def test_a_failure_names_the_move_that_lost_however_late_it_is_sent():
    each = next(each for each in SHIPPED if each["key_moves"] > 5)
    start, line = diagrams.board(each["diagram"]), each["line"].split()
    moves, stuck = solver.obvious_line(start)
    failure = solver.judge(start, line, moves)["failure"]
    assert (failure["lost_at"], failure["better"], failure["dead_end"]) == (1, line[0], moves)
    assert failure["buried"]
    assert not set(failure["buried"]) & set(rules.live_cards(stuck).values())


@pytest.mark.parametrize(
    ("diagram", "move", "better", "habit"),
    [
        ("r1 2C; r2 3C; r3 4C; r4 5C", "r1-f", "r2-f", "base"),
        ("f 3D; t1 9S; w 8H", "redeal", "w-t1", "redeal"),
        ("f 3D; t1 9S; w 8H; stock 2C; redealt", "draw", "w-t1", "redeal"),
        ("f 3D; r1 QH; r2 4S; stock 2C", "r2-t1", "r1-t1", "spaces"),
        ("f 3D; t1 9S; t2 8H; stock 2C", "draw", "t2-t1", "spaces"),
        ("f 3D; r1 8D; t1 9S; w 8H; stock 2C", "w-t1", "r1-t1", "fans"),
        ("f 3D; r1 8D KC; t1 9S; w 8H; stock 2C", "w-t1", "draw", "fans"),
        ("f 3D; t1 9S; w 8H; stock 2C", "w-t1", "draw", None),
    ],
)
def test_a_mistake_is_sorted_under_a_habit(diagram, move, better, habit):
    assert habit_of(diagrams.board(diagram), move, better) == habit


def solve_it(user, puzzle):
    return puzzles.attempt(user, puzzle, puzzle.line[: puzzle.key_moves])


def test_only_a_first_try_changes_either_rating(services):
    ann, bob = account(), account()
    puzzle = puzzles.next_puzzle(ann)
    first_guess = puzzle.mu
    assert puzzles.attempt(ann, puzzle, [])["status"] == "open"
    failed = puzzles.attempt(ann, puzzle, [puzzle.trap])
    assert (failed["status"], failed["rating"]) == ("failed", 1100 + failed["rating_change"])
    assert failed["rating_change"] < 0 < Puzzle.objects.get(pk=puzzle.pk).mu - first_guess
    again = solve_it(ann, puzzle)
    assert (again["status"], again["rating"], again["rating_change"]) == (
        "solved",
        failed["rating"],
        None,
    )
    assert solve_it(bob, puzzle)["rating_change"] > 0
    assert Puzzle.objects.get(pk=puzzle.pk).tries == 2
    assert not ann.games.exists()


def test_the_next_puzzle_is_new_and_follows_the_rating(services):
    ann, seen = account(), []
    for _ in range(12):
        seen.append(puzzles.next_puzzle(ann))
        seen[-1].first_guess = seen[-1].mu
        solve_it(ann, seen[-1])
    assert len(set(seen)) == 12
    assert seen[-1].first_guess > seen[0].first_guess + 300
    assert puzzles.next_puzzle(ann, " Fans ").habit == "fans"
    with pytest.raises(Invalid):
        puzzles.next_puzzle(ann, "luck")


@pytest.mark.parametrize("is_solved", [False, True])
def test_someone_who_has_tried_them_all_still_gets_one(services, is_solved):
    ann, last = account(), puzzles.next_puzzle(None)
    FirstTry.objects.bulk_create(
        FirstTry(user=ann, puzzle=each, is_solved=is_solved) for each in Puzzle.objects.all()
    )
    assert puzzles.next_puzzle(ann, after=last.id) != last


def test_bad_moves_are_refused_and_cost_nothing(services):
    ann = account()
    puzzle = puzzles.next_puzzle(ann)
    for moves, error in [(["r9-f"], BadMove), (["t1-t1"], IllegalMove), (["undo"], IllegalMove)]:
        with pytest.raises(error):
            puzzles.attempt(ann, puzzle, moves)
    assert not ann.puzzle_tries.exists()
    typed = [f" {move.upper()} " for move in puzzle.line]
    assert puzzles.attempt(ann, puzzle, typed)["status"] == "solved"


def test_a_guest_who_only_solves_puzzles_is_kept_until_they_delete_themselves(services, frozen):
    guest = accounts.create_guest("Ann")
    solve_it(guest, puzzles.next_puzzle(guest))
    frozen.advance(40 * 86400)
    clean_up()
    erasure.delete_account(User.objects.get(pk=guest.pk))
    assert (FirstTry.objects.count(), PuzzleRating.objects.count()) == (0, 0)
