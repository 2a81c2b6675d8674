from django.db import models

from games import clock
from games.engine.deals import deal
from games.engine.position import Position
from games.engine.seeds import MAX_SEED_LENGTH
from games.engine.variants import VARIANTS

from .base import Record
from .contests import Contest

DAILY_TIME_LIMIT_S = 900
CLOCK_MARGIN_S = 60  # workers' clocks may differ. With it, pages and docs say 00:16 UTC


class Difficulty(models.TextChoices):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Deal(Record):
    variant = models.CharField(max_length=16, choices=[(name, name) for name in VARIANTS])
    seed = models.CharField(max_length=MAX_SEED_LENGTH)
    commitment = models.CharField(max_length=64, unique=True)
    sealed = models.BooleanField(help_text="While this holds, the seed never leaves the server.")
    line = models.JSONField(null=True, help_text="A win, if a winnable deal was asked for.")
    difficulty = models.CharField(max_length=8, choices=Difficulty, blank=True)
    day = models.DateField(null=True, unique=True, help_text="If it is a daily deal.")
    restored = models.BooleanField(
        default=False,
        db_default=False,
        help_text="It came from a backup, and the site may have revealed it since that was made.",
    )
    contest = models.OneToOneField(Contest, models.SET_NULL, null=True, related_name="deal")

    class Meta:
        indexes = [
            models.Index(fields=["created_at"], name="deal_age"),
            models.Index(
                fields=["day"],
                condition=models.Q(sealed=True, day__isnull=False),
                name="daily_deal_sealed",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.variant} {self.commitment[:12]}"

    @property
    def opening(self) -> Position:
        return deal(VARIANTS[self.variant], self.seed)

    @property
    def reveal_ms(self) -> int:
        """For a daily deal: when a game begun at the last moment of its day must have ended."""
        assert self.day is not None
        return clock.end_of(self.day) + (DAILY_TIME_LIMIT_S + CLOCK_MARGIN_S) * 1000
