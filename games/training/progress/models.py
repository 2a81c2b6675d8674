"""A player's progress. It all follows from their games, and is stored so that reading is cheap."""

from django.db import models
from django.db.models import Q

from games.engine.ratings import Skill
from games.models import Game, User

NEW_PLAYER = Skill(mu=1100)


class Standing(models.Model):
    """A player's place on the ladder, and how far their games have been read."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    read_until = models.BigIntegerField(
        default=0, help_text="Every game of theirs up to this id has been read."
    )
    record_version = models.PositiveIntegerField(
        default=0, help_text="The user's, when the ladder was worked out."
    )
    mu = models.FloatField(default=NEW_PLAYER.mu)
    sigma = models.FloatField(default=NEW_PLAYER.sigma)
    climbed = models.PositiveSmallIntegerField(
        default=0, help_text="How many levels they have beaten, each after the one before."
    )
    rungs = models.JSONField(default=dict, help_text="[races, wins] by bot level.")

    def __str__(self) -> str:
        return f"Standing {self.pk}"

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma, sum(races for races, _ in self.rungs.values()))


class PlayedGame(models.Model):
    """A finished game that counts towards its player's progress."""

    class Study(models.TextChoices):
        WANTED = "wanted"
        DONE = "done"
        FAILED = "failed"

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="played")
    user = models.ForeignKey(User, models.CASCADE, related_name="played_games", db_index=False)
    week = models.DateField(help_text="The Monday of the UTC week in which it began.")
    is_cleared = models.BooleanField()
    clear_ms = models.PositiveIntegerField(
        null=True, help_text="If it was a timed win at Duchess, on a deal that they could not know."
    )
    bot_level = models.PositiveSmallIntegerField(
        null=True, help_text="If it counts for the ladder."
    )
    beat_bot = models.BooleanField(null=True, help_text="Null for a tie.")
    climbed_a_rung = models.BooleanField(default=False)
    rating_before = models.IntegerField(null=True, help_text="The practice rating.")
    rating_after = models.IntegerField(null=True)
    study = models.CharField(max_length=8, choices=Study, blank=True)
    leased_until = models.BigIntegerField(
        default=0, help_text="When a worker's lease on its study ends, in ms since 1970."
    )
    difficulty = models.CharField(max_length=8, blank=True)
    points = models.JSONField(default=dict, help_text="What its mistakes cost, by habit.")

    class Meta:
        indexes = [
            models.Index(fields=["user", "game"], name="played_by_user"),
            models.Index(fields=["user", "week"], name="played_by_week"),
            models.Index(fields=["user", "game"], condition=Q(study="done"), name="played_studied"),
            models.Index(
                fields=["leased_until"], condition=Q(study="wanted"), name="played_to_study"
            ),
        ]

    def __str__(self) -> str:
        return f"Played game {self.pk}"


class Week(models.Model):
    """The totals of one player's games in one week."""

    user = models.ForeignKey(User, models.CASCADE, related_name="weeks", db_index=False)
    start = models.DateField()
    games = models.PositiveIntegerField()
    cleared = models.PositiveIntegerField()
    median_ms = models.PositiveIntegerField(null=True)
    studied = models.PositiveIntegerField()
    points = models.PositiveIntegerField(help_text="What the studied games' mistakes cost.")
    by_difficulty = models.JSONField(help_text="[games, cleared] of the studied games.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "start"], name="one_row_a_week")]

    def __str__(self) -> str:
        return f"Week of {self.start}"
