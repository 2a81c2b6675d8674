from django.db import models


class Site(models.Model):
    """The one row that all servers of a site share."""

    checked_at = models.DateTimeField(help_text="Written by the health check, to prove it can.")
    secret_mark = models.CharField(max_length=16, help_text="A fingerprint of the session secret.")

    def __str__(self) -> str:
        return "The site"


class RaceClock(models.Model):
    """The one row that holds the race clock, as the latest heartbeat of any worker left it."""

    race_ms = models.BigIntegerField()
    beat_ms = models.BigIntegerField(help_text="The database's time at that heartbeat.")
    lag_ms = models.BigIntegerField(help_text="How far the race clock is behind the date.")

    def __str__(self) -> str:
        return "The race clock"
