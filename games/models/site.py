from django.db import models

from .base import new_id


class Site(models.Model):
    """A singleton row of state that all of a site's servers share."""

    identity = models.CharField(max_length=24, default=new_id, help_text="Marks its backups.")
    checked_at = models.DateTimeField(help_text="When the health check last tested a write.")
    secret_mark = models.CharField(max_length=16, help_text="A fingerprint of the session secret.")
    backed_up_at = models.DateTimeField(null=True, help_text="When a backup last succeeded.")
    by_invitation = models.BooleanField(default=False, help_text="How a server last ran it.")

    def __str__(self) -> str:
        return "The site"


class RaceClock(models.Model):
    """A singleton row that holds the race clock as of the latest heartbeat from any worker."""

    race_ms = models.BigIntegerField()
    beat_ms = models.BigIntegerField(help_text="The database's time at the last heartbeat.")
    lag_ms = models.BigIntegerField(help_text="How far the race clock is behind real time.")

    def __str__(self) -> str:
        return "The race clock"
