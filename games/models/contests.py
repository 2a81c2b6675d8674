from django.db import models
from django.db.models import Q

from .base import Record
from .users import User


class Contest(Record):
    """One sealed deal, which each entrant plays once, in a solo race, when they like."""

    class Status(models.TextChoices):
        OPEN = "open"
        FINISHED = "finished"

    MAX_NAME_LENGTH = 60
    MAX_DAYS_AHEAD = 30

    host = models.ForeignKey(User, models.PROTECT, related_name="hosted_contests")
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    status = models.CharField(max_length=16, choices=Status, default=Status.OPEN)
    seats = models.PositiveSmallIntegerField()
    keeps_hosts_seat = models.BooleanField()
    race_options = models.JSONField()
    closes_at = models.DateTimeField(help_text="No game begins after this.")
    finished_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["created_at"], name="contest_age"),
            models.Index(fields=["closes_at"], condition=Q(status="open"), name="contest_open"),
        ]

    def __str__(self) -> str:
        return f"Contest {self.id}"
