from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext

from games.competitions.clubs.models import Club
from games.competitions.tournaments.models import Tournament
from games.models import User
from games.models.base import Record
from games.modes.series.models import Series


class Season(Record):
    """A club's run of nights. Its table is computed from their races."""

    MAX_NAME_LENGTH = 60
    MAX_NIGHTS = 52
    MAX_WEEKS_APART = 8
    MAX_DAYS_AHEAD = 366  # for its first night
    MAX_RUNNING_PER_CLUB = 5

    club = models.ForeignKey(Club, models.PROTECT, related_name="seasons")
    host = models.ForeignKey(User, models.PROTECT, related_name="hosted_seasons")
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    rounds = models.PositiveSmallIntegerField()
    best_of = models.PositiveSmallIntegerField(
        null=True, help_text="How many of each member's nights count. If null, all do."
    )
    break_s = models.PositiveSmallIntegerField(
        null=True, help_text="The time between rounds. If null, an organiser starts each."
    )
    deal_options = models.JSONField()
    race_options = models.JSONField()
    final = models.OneToOneField(Tournament, models.SET_NULL, null=True, related_name="season")
    final_size = models.PositiveSmallIntegerField(null=True)

    def __str__(self) -> str:
        return f"Season {self.id}"

    @property
    def title(self) -> str:
        return self.name or gettext("The season")


class Night(models.Model):
    class Status(models.TextChoices):
        SCHEDULED = "scheduled"
        OPEN = "open"
        FINISHED = "finished"
        UNATTENDED = "unattended"
        CANCELLED = "cancelled"

    TO_COME = (Status.SCHEDULED, Status.OPEN)
    OPENS_EARLY = timedelta(minutes=15)

    season = models.ForeignKey(Season, models.CASCADE, related_name="nights", db_index=False)
    number = models.PositiveSmallIntegerField()
    scheduled_at = models.DateTimeField()
    status = models.CharField(max_length=16, choices=Status, default=Status.SCHEDULED)
    series = models.OneToOneField(Series, models.SET_NULL, null=True, related_name="night")
    revision = models.PositiveIntegerField(
        default=0, help_text="How often it has been moved or cancelled, for calendars."
    )

    class Meta:
        ordering = ["number"]
        indexes = [
            models.Index(
                fields=["scheduled_at"], condition=Q(status="scheduled"), name="night_due"
            ),
            models.Index(fields=["series"], condition=Q(status="open"), name="night_open"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["season", "number"], name="one_night_per_number")
        ]

    def __str__(self) -> str:
        return f"Night {self.pk}"
