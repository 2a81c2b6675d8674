from django.db import models

from games.engine.ratings import Skill

from .users import User


class Rating(models.Model):
    """A user's current rating. The `rebuild_ratings` command recomputes it from rated races."""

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
