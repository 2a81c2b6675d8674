from django.db import models
from django.db.models import Q

from .base import Record
from .races import Game, Race
from .users import User

MAX_NOTE_LENGTH = 1000


class Report(Record):
    """A player's report of a user for moderators to judge, or an automatic flag if no reporter."""

    class Reason(models.TextChoices):
        CHEATING = "cheating"
        NAME = "name"
        OTHER = "other"
        PACE = "pace", "Held for its pace"
        EVEN = "even", "An even pace"
        AGREEMENT = "agreement", "Agrees with the review"

    PLAYERS_REASONS = (Reason.CHEATING, Reason.NAME, Reason.OTHER)

    user = models.ForeignKey(User, models.CASCADE, related_name="reports")
    reporter = models.ForeignKey(User, models.CASCADE, null=True, related_name="reports_made")
    reason = models.CharField(max_length=16, choices=Reason)
    race = models.ForeignKey(Race, models.SET_NULL, null=True, related_name="+")
    note = models.TextField(blank=True)
    name = models.TextField(
        blank=True, db_default="", help_text="The reported name, if the report is about a name."
    )
    closed_at = models.DateTimeField(null=True)

    class Meta:
        permissions = [("moderate", "Can moderate players")]
        indexes = [
            models.Index(fields=["created_at"], condition=Q(closed_at=None), name="report_open")
        ]

    def __str__(self) -> str:
        return f"Report {self.id}"


class Sanction(Record):
    """An audit log entry for a moderation action. The notice sent to the user has the same id."""

    class Kind(models.TextChoices):
        WARNING = "warning"
        RENAME = "rename"
        RETITLE = "retitle"
        HIDE_LOBBY = "hide_lobby"
        HOLD = "hold"
        RELEASE = "release"
        BAN = "ban"
        CHEATING_BAN = "cheating_ban"
        LIFT_BAN = "lift_ban"
        REFUND = "refund"
        DISMISSAL = "dismissal"  # Reports were dismissed. The user is not notified.

    user = models.ForeignKey(User, models.CASCADE, related_name="sanctions")
    moderator = models.ForeignKey(
        User,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="The moderator who decided, or null if it was automatic.",
    )
    kind = models.CharField(max_length=16, choices=Kind)
    message = models.TextField(help_text="What was done and why, in English, for the log.")
    values = models.JSONField(
        default=dict, help_text="The message's code and values, to word it in the user's language."
    )
    race = models.ForeignKey(Race, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Sanction {self.id}"


class Recount(models.Model):
    """A stored job to recompute ratings after a moderator's decision."""

    cheat = models.ForeignKey(
        User,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="A user whose wins must be held before ratings are recomputed.",
    )
    moderator = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    ratings_before = models.JSONField(
        help_text="The ratings before the job, by user id, to find whom to notify."
    )
    why = models.TextField(help_text="The code of the sentence for users whose ratings change.")
    leased_until = models.BigIntegerField(
        default=0, help_text="When a worker's lease on it ends, in ms since 1970."
    )
    is_done = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["id"], condition=Q(is_done=False), name="recount_waiting")]

    def __str__(self) -> str:
        return f"Recount {self.pk}"


class Screening(models.Model):
    """Fair-play measurements of one rated game. A flag is based on several games' screenings."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="screening")
    is_taken = models.BooleanField(
        default=False, help_text="Whether a worker has begun to measure it."
    )
    unevenness = models.FloatField(null=True)
    choices = models.PositiveSmallIntegerField(
        null=True, help_text="The number of positions in which the obvious move was poor."
    )
    agreed = models.PositiveSmallIntegerField(
        null=True,
        help_text="In how many of those positions the player chose the review's best move.",
    )

    class Meta:
        indexes = [
            models.Index(fields=["game"], condition=Q(is_taken=False), name="screening_waiting")
        ]

    def __str__(self) -> str:
        return f"Screening {self.pk}"
