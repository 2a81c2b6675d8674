from datetime import date

from django.db import models

from games import clock
from games.models import Deal, Game, Race, User
from games.models.deals import CLOCK_MARGIN_S

TIME_LIMIT_S = 900
LATE_TRY_DAYS = 60


def reveal_ms(day: date) -> int:
    """Return when a day's deal is revealed, which is after its last possible game has ended."""
    return clock.end_of(day) + (TIME_LIMIT_S + CLOCK_MARGIN_S) * 1000


class DailyDeal(models.Model):
    day = models.DateField(primary_key=True)
    deal = models.OneToOneField(Deal, models.PROTECT, related_name="+")
    is_closed = models.BooleanField(
        default=False, help_text="Whether the day is over and its deal has been revealed."
    )

    par = models.JSONField(null=True, help_text="Each house bot's result on it, once worked out.")

    class Meta:
        indexes = [
            models.Index(
                fields=["day"], condition=models.Q(is_closed=False), name="daily_deal_unclosed"
            )
        ]

    def __str__(self) -> str:
        return f"Daily deal of {self.day}"


class Attempt(models.Model):
    """A user's one race on a day's deal."""

    race = models.OneToOneField(
        Race, models.CASCADE, primary_key=True, related_name="daily_attempt"
    )
    day = models.DateField()
    user = models.ForeignKey(User, models.PROTECT, related_name="daily_attempts")
    review = models.JSONField(
        null=True, help_text="Its review from the cards that were seen, once its player has asked."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "user"], name="one_attempt_a_day")]

    def __str__(self) -> str:
        return f"Attempt {self.pk}"


class LateTry(models.Model):
    """A user's race on a past day's deal, which is on no table and in no streak."""

    race = models.OneToOneField(Race, models.CASCADE, primary_key=True, related_name="late_try")
    day = models.DateField()
    user = models.ForeignKey(User, models.PROTECT, related_name="late_tries", db_index=False)

    class Meta:
        indexes = [models.Index(fields=["user", "day"], name="late_try_by_day")]

    def __str__(self) -> str:
        return f"Late try {self.pk}"


class DailyResult(models.Model):
    """An account's finished daily game, copied here so that one index covers a day's table."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    day = models.DateField()
    best = models.PositiveSmallIntegerField()
    best_ms = models.PositiveIntegerField()

    class Meta:
        db_table = "games_dailyresult"
        indexes = [models.Index(fields=["day", "-best", "best_ms", "user"], name="daily_table")]

    def __str__(self) -> str:
        return f"Daily result {self.pk}"
