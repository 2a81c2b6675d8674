from django.db import models

from games.models import Race


class Rematch(models.Model):
    """The link from a rematch to the race before it, with the running score."""

    race = models.OneToOneField(
        Race, models.CASCADE, primary_key=True, related_name="rematch_details"
    )
    earlier_race = models.OneToOneField(
        Race,
        models.SET_NULL,
        null=True,
        related_name="rematch_offer",
        help_text="Null once this offer has been called off and replaced.",
    )
    earlier_wins = models.JSONField(
        help_text="Each user's wins in all the earlier races, by user id."
    )

    def __str__(self) -> str:
        return f"Rematch {self.pk}"
