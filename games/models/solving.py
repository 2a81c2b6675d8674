"""The solver's models: pooled deals, analyses, hints and bot seats."""

from django.db import models
from django.db.models import Q

from .deals import Difficulty
from .races import Game, Race


class PooledDeal(models.Model):
    """A secret seed that is proved winnable, waiting in the pool to be dealt."""

    variant = models.CharField(max_length=16)
    difficulty = models.CharField(max_length=8, choices=Difficulty)
    seed = models.CharField(max_length=64)
    line = models.JSONField()

    def __str__(self) -> str:
        return f"Pooled deal {self.pk}"


class Analysis(models.Model):
    """The solver's analysis of a finished race. Until it has a result, it is a queued job."""

    race = models.OneToOneField(Race, models.CASCADE, primary_key=True, related_name="analysis")
    result = models.JSONField(null=True)
    reviews = models.JSONField(
        default=list,
        help_text="The reviews that are done, one for each game. They come before the result.",
    )
    draft = models.JSONField(null=True, help_text="The result so far, once the reviews are done.")
    steps_left = models.PositiveSmallIntegerField(
        default=0, help_text="How many solver jobs remain."
    )
    is_awaited = models.BooleanField(default=False, help_text="Whether someone has asked for it.")
    first_asked = models.BigIntegerField(
        default=0, help_text="When it was first asked for, in ms since 1970."
    )
    last_asked = models.BigIntegerField(
        default=0, help_text="Roughly when it was last asked for, in ms since 1970."
    )
    attempts = models.PositiveSmallIntegerField(default=0)
    leased_until = models.BigIntegerField(
        default=0, help_text="When a worker's lease on it ends, in ms since 1970."
    )

    class Meta:
        verbose_name_plural = "analyses"
        indexes = [
            models.Index(
                fields=["-is_awaited", "steps_left", "leased_until"],
                condition=Q(result__isnull=True),
                name="analysis_queue",
            ),
            models.Index(
                fields=["last_asked"], condition=Q(result__isnull=True), name="analysis_asked"
            ),
        ]

    def __str__(self) -> str:
        return f"Analysis {self.pk}"


class Hint(models.Model):
    """A move that the solver suggested, kept so that the review does not blame the player."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="hints", db_index=False)
    seq = models.PositiveSmallIntegerField(help_text="How many moves had been made.")
    move = models.CharField(
        max_length=8, blank=True, help_text="The hinted move, or empty if no win was found."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seq"], name="one_hint_a_move")]

    def __str__(self) -> str:
        return f"Hint {self.pk}"


class BotSeat(models.Model):
    """A game that a house bot has yet to finish."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    leased_until = models.BigIntegerField(
        default=0, help_text="When a worker's lease on it ends, in ms since 1970."
    )

    def __str__(self) -> str:
        return f"Bot seat {self.pk}"
