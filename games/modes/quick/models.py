from django.db import models
from django.db.models import Q

from games.models import Race, User


class Ticket(models.Model):
    """A player's place in the queue. Its times are in ms since 1970."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="ticket")
    rating = models.IntegerField()
    since = models.BigIntegerField(
        help_text="When the wait began, in ms since 1970. It is in the future while sitting out."
    )
    lapses = models.BigIntegerField()
    strikes = models.PositiveSmallIntegerField(
        default=0, help_text="How many matches in a row the player has called off."
    )
    race = models.ForeignKey(Race, models.SET_NULL, null=True, related_name="+")

    class Meta:
        db_table = "games_ticket"
        indexes = [models.Index(fields=["lapses"], condition=Q(race=None), name="ticket_waiting")]

    def __str__(self) -> str:
        return f"Ticket {self.pk}"
