from django.db import models

from .races import Game
from .users import User


class DailyResult(models.Model):
    """An account's finished daily game, copied here so that one index holds a day's table."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    day = models.DateField()
    best = models.PositiveSmallIntegerField()
    best_ms = models.PositiveIntegerField()

    class Meta:
        indexes = [models.Index(fields=["day", "-best", "best_ms", "user"], name="daily_table")]

    def __str__(self) -> str:
        return f"Daily result {self.pk}"
