from django.db import models


class Site(models.Model):
    """A singleton row of state that all of a site's servers share."""

    checked_at = models.DateTimeField(help_text="When the health check last tested a write.")
    secret_mark = models.CharField(max_length=16, help_text="A fingerprint of the session secret.")
    backed_up_at = models.DateTimeField(null=True, help_text="When a backup last succeeded.")

    def __str__(self) -> str:
        return "The site"


class RaceClock(models.Model):
    """A singleton row that holds the race clock as of the latest heartbeat from any worker."""

    race_ms = models.BigIntegerField()
    beat_ms = models.BigIntegerField(help_text="The database's time at the last heartbeat.")
    lag_ms = models.BigIntegerField(help_text="How far the race clock is behind real time.")

    def __str__(self) -> str:
        return "The race clock"
