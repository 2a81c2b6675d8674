"""Choosing a player's next puzzle, and the JSON of one. It never holds the solution."""

import random

from django.db.models import F, QuerySet
from django.db.models.functions import Abs
from django.utils.translation import gettext

from games import clock
from games.engine import rules
from games.engine.habits import Habit
from games.engine.ratings import Skill
from games.engine.views import Json, board_view
from games.errors import Invalid
from games.models import User

from .models import Puzzle, PuzzleRating

NEW_PLAYER = Skill(mu=1100)
# No puzzle is about the base, since a loss cannot be proved with the whole stock still to turn.
HABITS = [Habit.FANS.value, Habit.SPACES.value, Habit.REDEAL.value]
_EASIER_BY = 100  # rating points, so that about two in three are solved
_NEAREST = 8


def skill_of(user: User | None) -> Skill:
    rating = PuzzleRating.objects.filter(user=user).first() if user else None
    return rating.skill if rating else NEW_PLAYER


def due_mistakes(user: User) -> QuerySet[Puzzle]:
    return user.own_puzzles.filter(due_at__lte=clock.now()).order_by("due_at")


def choose_next(user: User | None, habit: str, after: str) -> Puzzle:
    """Return one of the user's own mistakes if any is due, or else a puzzle near their rating.

    `after` is the id of a puzzle to leave out. If it is an own mistake, the next one is not.
    """
    if habit not in ("", *HABITS):
        choices = {"choices": ", ".join(HABITS)}
        raise Invalid({"habit": [gettext("Must be one of %(choices)s.") % choices]})
    wanted = {"habit": habit} if habit else {}
    shipped = Puzzle.objects.filter(owner=None, **wanted).exclude(pk=after)
    if user is None:
        return _near(shipped, NEW_PLAYER)[0]
    follows_own = after and user.own_puzzles.filter(pk=after).exists()
    if not follows_own and (own := due_mistakes(user).filter(**wanted).first()):
        return own
    tried, skill = user.puzzle_tries.values("puzzle"), skill_of(user)
    untried = _near(shipped.exclude(pk__in=tried), skill)
    unsolved = untried or _near(shipped.exclude(pk__in=tried.filter(is_solved=True)), skill)
    return (unsolved or shipped.order_by("?"))[0]


def _near(puzzles: QuerySet[Puzzle], skill: Skill) -> list[Puzzle]:
    """Return the few puzzles that fit a skill best, shuffled so that a reload gives another."""
    nearest = list(puzzles.order_by(Abs(F("mu") - (skill.mu - _EASIER_BY)))[:_NEAREST])
    return random.sample(nearest, len(nearest))


def puzzle_view(puzzle: Puzzle, viewer: User | None, origin: str) -> Json:
    position = puzzle.position
    return {
        "id": puzzle.id,
        "url": f"{origin}/puzzles/{puzzle.id}",
        "rating": puzzle.skill.shown,
        "is_own_mistake": viewer is not None and puzzle.owner_id == viewer.id,
        "board": board_view(position),
        "stock": position.stock,
        "waste": position.waste,
        "legal": rules.legal_moves(position),
    }
