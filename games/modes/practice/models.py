from django.db import models

from games.models import Race, User


class Practice(models.Model):
    """The finished game whose first moves a practice race copies."""

    race = models.OneToOneField(
        Race, models.CASCADE, primary_key=True, related_name="practice_details"
    )
    source_race = models.ForeignKey(Race, models.PROTECT, related_name="+")
    source_user = models.ForeignKey(User, models.PROTECT, related_name="+")
    seq = models.PositiveSmallIntegerField(help_text="How many of its moves are copied.")

    def __str__(self) -> str:
        return f"Practice {self.pk}"
