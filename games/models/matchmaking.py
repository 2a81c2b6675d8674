"""Who is waiting for a quick match, and how strong they are."""

from django.db import models
from django.db.models import Q

from games.engine.ratings import Skill

from .races import Race
from .users import User


class Rating(models.Model):
    """It follows from the rated races, and `rebuild_ratings` works it out again."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="rating")
    mu = models.FloatField()
    sigma = models.FloatField()
    races = models.PositiveIntegerField()
    shown = models.IntegerField()

    class Meta:
        indexes = [models.Index(fields=["-shown", "user"], name="rating_table")]

    def __str__(self) -> str:
        return f"Rating {self.pk}"

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma, self.races)


class Ticket(models.Model):
    """A player's place in the queue. Its times are in ms since 1970."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="ticket")
    rating = models.IntegerField()
    since = models.BigIntegerField(help_text="In the future, while the player sits out.")
    lapses = models.BigIntegerField()
    strikes = models.PositiveSmallIntegerField(default=0, help_text="Matches called off in a row.")
    race = models.ForeignKey(Race, models.SET_NULL, null=True, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["lapses"], condition=Q(race=None), name="ticket_waiting")]

    def __str__(self) -> str:
        return f"Ticket {self.pk}"
