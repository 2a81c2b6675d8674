from django.db import models
from django.db.models import Q

from .base import Record
from .users import User


class Series(Record):
    """Races in a row among the same players. Its standings follow from those races."""

    class Status(models.TextChoices):
        RUNNING = "running"
        FINISHED = "finished"
        STOPPED = "stopped"

    MAX_NAME_LENGTH = 60
    MAX_ROUNDS = 20
    MAX_VOID = 20
    MAX_ENTRANTS = 256  # with those who have left or been removed

    host = models.ForeignKey(User, models.PROTECT, related_name="hosted_series")
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    status = models.CharField(max_length=16, choices=Status, default=Status.RUNNING)
    rounds = models.PositiveSmallIntegerField()
    end_early = models.BooleanField(help_text="Once the leader cannot be caught.")
    deal_options = models.JSONField()
    race_options = models.JSONField()
    void = models.JSONField(default=list, help_text="The ids of races that score nothing.")

    class Meta:
        verbose_name_plural = "series"
        indexes = [
            models.Index(fields=["created_at"], name="series_age"),
            models.Index(fields=["id"], condition=Q(status="running"), name="series_running"),
        ]

    def __str__(self) -> str:
        return f"Series {self.id}"


class Entrant(models.Model):
    class Status(models.TextChoices):
        PLAYING = "playing"
        ASKING = "asking"
        LEFT = "left"
        REMOVED = "removed"

    series = models.ForeignKey(Series, models.CASCADE, related_name="entrants", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="entries")
    status = models.CharField(max_length=16, choices=Status)

    class Meta:
        ordering = ["id"]  # the order of joining
        constraints = [models.UniqueConstraint(fields=["series", "user"], name="one_entry_each")]

    def __str__(self) -> str:
        return f"Entrant {self.pk}"
