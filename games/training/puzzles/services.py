"""Storing puzzles, judging tries at them, and rating both the players and the puzzles."""

from contextlib import AbstractContextManager
from datetime import timedelta
from typing import Any

from django.utils.translation import gettext, gettext_lazy, gettext_noop

from games import clock
from games.engine import errors as engine_errors
from games.engine import rules
from games.engine.moves import RESTART, STOP, UNDO, Move, parse_move
from games.engine.position import Position
from games.engine.ratings import rate_duel
from games.engine.refusals import why_illegal
from games.engine.views import Json, board_view
from games.errors import BadMove, IllegalMove
from games.infra import offload
from games.infra.limits.windows import Window
from games.infra.locks import named_lock
from games.infra.lookup import by_id, is_id
from games.models import Game, User
from games.words.reasons import explain

from .models import Puzzle, PuzzleRating
from .selectors import NEW_PLAYER, choose_next, skill_of
from .shipped import shipped_puzzles

MAX_MOVES = 300
COMES_BACK_AFTER = timedelta(days=3)
TRIES = Window(
    gettext_noop("Too many moves in puzzles: the limit is %(rate)s."),
    "300 per minute",
    "3000 per minute",
)
_FIRST_SIGMA = 150  # how unsure a puzzle's first rating is


def get_puzzle(puzzle_id: str) -> Puzzle:
    if puzzle_id in shipped_puzzles() and not Puzzle.objects.filter(pk=puzzle_id).exists():
        _store_shipped_puzzles()
    return by_id(Puzzle.objects.all(), puzzle_id, gettext_lazy("There is no puzzle with that id."))


def next_puzzle(user: User | None, habit: str = "", after: str = "") -> Puzzle:
    _store_shipped_puzzles()
    return choose_next(user, habit.strip().lower(), after if is_id(after) else "")


def _store_shipped_puzzles() -> None:
    """Copy the site's puzzles into the database on first use, where their ratings can change."""
    shipped = shipped_puzzles()
    stored = set(Puzzle.objects.filter(owner=None).values_list("pk", flat=True))
    if new := shipped.keys() - stored:
        rows = [
            _unsaved(shipped[key] | {"line": shipped[key]["line"].split()}, id=key) for key in new
        ]
        Puzzle.objects.bulk_create(sorted(rows, key=lambda row: row.id), ignore_conflicts=True)


def add_own_mistake(game: Game, found: Json) -> None:
    """Store a puzzle that the solver found in a game, due for its player at once."""
    puzzle = _unsaved(found, owner_id=game.user_id, source=game, due_at=clock.now())
    Puzzle.objects.bulk_create([puzzle], ignore_conflicts=True)


def _unsaved(found: Json, **columns: Any) -> Puzzle:
    columns |= {name: found[name] for name in ("diagram", "trap", "line", "key_moves")}
    return Puzzle(habit=found["habit"] or "", mu=found["rating"], sigma=_FIRST_SIGMA, **columns)


def attempt(user: User, puzzle: Puzzle, texts: list[str]) -> Json:
    """Judge a user's moves from the puzzle's position, and record a verdict that ends their try."""
    TRIES.spend(user.id)
    moves, position = _play(puzzle.position, texts)
    verdict = _judge(puzzle, moves)
    change = None
    if verdict["status"] != "open":
        change = _record(user, puzzle, is_solved=verdict["status"] == "solved")
    return verdict | {
        "rating": skill_of(user).shown,
        "rating_change": change,
        "board": board_view(position),
        "legal": rules.legal_moves(position),
    }


def _play(position: Position, texts: list[str]) -> tuple[list[Move], Position]:
    moves = []
    for text in texts:
        try:
            move = parse_move(text)
        except engine_errors.BadMove as error:
            raise BadMove(explain(error.reason)) from None
        if move in (UNDO, RESTART, STOP):
            raise IllegalMove(gettext("In a puzzle, take a move back by leaving it out."))
        if move not in rules.legal_moves(position):
            raise IllegalMove(explain(why_illegal(position, move)))
        moves.append(move)
        position = rules.apply(position, move)
    return moves, position


def _judge(puzzle: Puzzle, moves: list[Move]) -> Json:
    if moves != puzzle.line[: len(moves)]:  # The stored win needs no search.
        return dict(offload.ask_solver("judge_puzzle", puzzle.position, puzzle.line, moves))
    if len(moves) < puzzle.key_moves:
        return {"status": "open", "line": None, "failure": None}
    return {"status": "solved", "line": puzzle.line, "failure": None}


def lock_ratings() -> AbstractContextManager[None]:
    return named_lock("puzzle ratings")


def _record(user: User, puzzle: Puzzle, *, is_solved: bool) -> int | None:
    """Record the end of a try. Return the change in the user's rating, if it was a first try."""
    if puzzle.owner_id:
        # A retry straight after seeing the answer proves nothing, so only a due puzzle changes.
        due = Puzzle.objects.filter(pk=puzzle.pk, owner=user, due_at__lte=clock.now())
        due.update(due_at=None if is_solved else clock.now() + COMES_BACK_AFTER)
        return None
    with lock_ratings():
        if not User.objects.undeleted().filter(pk=user.pk).exists():
            return None
        if not user.puzzle_tries.get_or_create(puzzle=puzzle, defaults={"is_solved": is_solved})[1]:
            return None
        start = {"mu": NEW_PLAYER.mu, "sigma": NEW_PLAYER.sigma}
        player, _ = PuzzleRating.objects.get_or_create(user=user, defaults=start)
        puzzle.refresh_from_db()
        before = player.skill
        if is_solved:
            players, puzzles = rate_duel(before, puzzle.skill)
        else:
            puzzles, players = rate_duel(puzzle.skill, before)
        player.save_skill(players)
        if not user.bot:  # A program may have a solver, which says nothing of a puzzle.
            puzzle.save_skill(puzzles)
    return players.shown - before.shown
