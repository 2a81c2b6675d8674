from django.db import models

from games.engine.deals import deal
from games.engine.position import Position
from games.engine.seeds import MAX_SEED_LENGTH
from games.engine.variants import VARIANTS

from .base import Record

# An allowance for clock skew between workers. The "00:16 UTC" in pages and docs includes it.
CLOCK_MARGIN_S = 60


class Difficulty(models.TextChoices):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Deal(Record):
    variant = models.CharField(max_length=16, choices=[(name, name) for name in VARIANTS])
    seed = models.CharField(max_length=MAX_SEED_LENGTH)
    commitment = models.CharField(max_length=64, unique=True)
    sealed = models.BooleanField(help_text="While this holds, the seed never leaves the server.")
    line = models.JSONField(
        null=True, help_text="The moves of a win, if a winnable deal was asked for."
    )
    difficulty = models.CharField(max_length=8, choices=Difficulty, blank=True)
    reserved_for = models.CharField(
        max_length=24,
        blank=True,
        default="",
        db_default="",
        help_text="The kind of race that may share this deal while it is sealed, if any.",
    )
    restored = models.BooleanField(
        default=False,
        db_default=False,
        help_text="Whether it came from a backup, and so may have been revealed since.",
    )

    class Meta:
        indexes = [models.Index(fields=["created_at"], name="deal_age")]

    def __str__(self) -> str:
        return f"{self.variant} {self.commitment[:12]}"

    @property
    def opening(self) -> Position:
        return deal(VARIANTS[self.variant], self.seed)
