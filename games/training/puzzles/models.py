from django.db import models
from django.db.models import Q

from games.engine import diagrams
from games.engine.habits import Habit
from games.engine.position import Position
from games.engine.ratings import Skill
from games.models import Game, User
from games.models.base import Record


class Rated(models.Model):
    """An abstract model with a skill, which each first try at a puzzle changes."""

    mu = models.FloatField()
    sigma = models.FloatField()
    tries = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma, self.tries)

    def save_skill(self, skill: Skill) -> None:
        self.mu, self.sigma, self.tries = skill
        self.save(update_fields=["mu", "sigma", "tries"])


class Puzzle(Record, Rated):
    """A position that can be won, but not after the move `trap`."""

    diagram = models.TextField(help_text="The position, as games.engine.diagrams writes it.")
    trap = models.CharField(max_length=8)
    line = models.JSONField(help_text="The moves of a win.")
    key_moves = models.PositiveSmallIntegerField(
        help_text="How many moves of `line` come before its easy ending."
    )
    habit = models.CharField(
        max_length=8, blank=True, choices=[(each.value, each.value) for each in Habit]
    )
    owner = models.ForeignKey(
        User,
        models.CASCADE,
        null=True,
        related_name="own_puzzles",
        help_text="The player whose mistake it is. Null if it came with the site.",
    )
    source = models.OneToOneField(Game, models.CASCADE, null=True, related_name="+")
    due_at = models.DateTimeField(
        null=True, help_text="When its owner is next given it. Null once they have got it right."
    )

    class Meta:
        indexes = [models.Index(fields=["mu"], condition=Q(owner=None), name="puzzle_shipped")]

    def __str__(self) -> str:
        return f"Puzzle {self.id}"

    @property
    def position(self) -> Position:
        return diagrams.board(self.diagram)


class PuzzleRating(Rated):
    # PROTECT keeps the cleanup from deleting a guest who has only solved puzzles.
    user = models.OneToOneField(
        User, models.PROTECT, primary_key=True, related_name="puzzle_rating"
    )

    def __str__(self) -> str:
        return f"Puzzle rating {self.pk}"


class FirstTry(models.Model):
    """How a player's first try at one of the site's puzzles ended."""

    user = models.ForeignKey(User, models.CASCADE, related_name="puzzle_tries", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="first_tries")
    is_solved = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "puzzle"], name="one_first_try")]

    def __str__(self) -> str:
        return f"First try {self.pk}"
