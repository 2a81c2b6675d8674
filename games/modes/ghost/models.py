from django.db import models

from games.models import Race, User


class Ghost(models.Model):
    """The finished game that a ghost race is against."""

    race = models.OneToOneField(
        Race, models.CASCADE, primary_key=True, related_name="ghost_details"
    )
    source_race = models.ForeignKey(Race, models.PROTECT, related_name="+")
    source_user = models.ForeignKey(User, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"Ghost {self.pk}"
