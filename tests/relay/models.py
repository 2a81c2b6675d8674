from django.db import models

from games.models import Race


class Relay(models.Model):
    race = models.OneToOneField(Race, models.CASCADE, primary_key=True, related_name="relay")
    team = models.CharField(max_length=20)
    is_scored = models.BooleanField(default=False)

    def __str__(self):
        return self.team
