from django.db import models
from django.db.models import Q
from django.utils.translation import gettext

from games.models import Race, User
from games.models.base import Record


class Series(Record):
    """A sequence of races among the same players. Its standings are computed from the races."""

    class Status(models.TextChoices):
        RUNNING = "running"
        FINISHED = "finished"
        STOPPED = "stopped"

    MAX_NAME_LENGTH = 60
    MAX_ROUNDS = 20
    MAX_VOID = 20
    MAX_ENTRANTS = 256  # includes those who have left or been removed

    ORDINARY = "series"

    kind = models.CharField(
        max_length=24,
        default=ORDINARY,
        db_default=ORDINARY,
        help_text="The name of its rules. See games.modes.series.kinds.",
    )
    host = models.ForeignKey(User, models.PROTECT, related_name="hosted_series")
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    status = models.CharField(max_length=16, choices=Status, default=Status.RUNNING)
    rounds = models.PositiveSmallIntegerField()
    end_early = models.BooleanField(
        help_text="Whether it ends as soon as the leader cannot be caught."
    )
    deal_options = models.JSONField()
    race_options = models.JSONField()
    void = models.JSONField(default=list, help_text="The ids of races that score nothing.")

    class Meta:
        db_table = "games_series"
        verbose_name_plural = "series"
        indexes = [
            models.Index(fields=["created_at"], name="series_age"),
            models.Index(fields=["id"], condition=Q(status="running"), name="series_running"),
        ]

    def __str__(self) -> str:
        return f"Series {self.id}"

    @property
    def title(self) -> str:
        """Return its name, or else one in the reader's language, as js/series/changes.js does."""
        if self.name:
            return self.name
        if self.race_options["seats"] > 2:
            return gettext("Club night")
        return gettext("Best of three") if self.rounds == 3 else gettext("A series")

    @property
    def races(self) -> models.QuerySet[Race]:
        return Race.objects.filter(series_round__series=self)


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
        db_table = "games_entrant"
        ordering = ["id"]  # the order of joining
        constraints = [models.UniqueConstraint(fields=["series", "user"], name="one_entry_each")]

    def __str__(self) -> str:
        return f"Entrant {self.pk}"


class Round(models.Model):
    """The link from a race to its series."""

    race = models.OneToOneField(Race, models.CASCADE, primary_key=True, related_name="series_round")
    series = models.ForeignKey(Series, models.PROTECT, db_index=False)
    position = models.PositiveSmallIntegerField(help_text="Its order in the series, from 1.")
    number = models.PositiveSmallIntegerField(
        help_text="The number that players see. A void round's is used again."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["series", "position"], name="one_round_per_position")
        ]

    def __str__(self) -> str:
        return f"Round {self.pk}"
