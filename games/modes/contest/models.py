from django.db import models
from django.db.models import Q

from games.models import Deal, Race, User
from games.models.base import Record


class Contest(Record):
    """A competition on one sealed deal, which each entrant plays once, in a solo race."""

    class Status(models.TextChoices):
        OPEN = "open"
        FINISHED = "finished"

    MAX_NAME_LENGTH = 60
    MAX_DAYS_AHEAD = 30

    host = models.ForeignKey(User, models.PROTECT, related_name="hosted_contests")
    deal = models.OneToOneField(Deal, models.PROTECT, related_name="+")
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    status = models.CharField(max_length=16, choices=Status, default=Status.OPEN)
    seats = models.PositiveSmallIntegerField()
    keeps_hosts_seat = models.BooleanField()
    race_options = models.JSONField()
    closes_at = models.DateTimeField(help_text="No game begins after this.")
    finished_at = models.DateTimeField(null=True)

    class Meta:
        db_table = "games_contest"
        indexes = [
            models.Index(fields=["created_at"], name="contest_age"),
            models.Index(fields=["closes_at"], condition=Q(status="open"), name="contest_open"),
        ]

    def __str__(self) -> str:
        return f"Contest {self.id}"

    @property
    def races(self) -> models.QuerySet[Race]:
        return Race.objects.filter(contest_entry__contest=self)


class Entry(models.Model):
    """One user's race in a contest."""

    race = models.OneToOneField(
        Race, models.CASCADE, primary_key=True, related_name="contest_entry"
    )
    contest = models.ForeignKey(Contest, models.PROTECT, related_name="entries", db_index=False)
    user = models.ForeignKey(User, models.PROTECT, related_name="contest_entries")
    place = models.PositiveSmallIntegerField(
        null=True, help_text="The entry's place, once the contest has finished."
    )

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["contest", "user"], name="one_entry_per_user")
        ]

    def __str__(self) -> str:
        return f"Entry {self.pk}"


class ContestReplay(models.Model):
    """A finished contest's games, side by side in one signed replay."""

    contest = models.OneToOneField(Contest, models.CASCADE, primary_key=True, related_name="replay")
    body = models.BinaryField()

    class Meta:
        db_table = "games_contestreplay"

    def __str__(self) -> str:
        return f"Replay of contest {self.pk}"
