"""Models that share the event socket's state between workers."""

from django.db import models

from .users import User


class Bulletin(models.Model):
    """A change notification, stored for a few minutes in case its bus message is lost."""

    at = models.BigIntegerField(db_index=True, help_text="When it was posted, in ms since 1970.")
    kind = models.CharField(max_length=16)
    subject = models.CharField(max_length=24, help_text="The id of what changed.")
    audience = models.JSONField(help_text="The topics whose listeners are told.")

    def __str__(self) -> str:
        return f"Bulletin of {self.kind} {self.subject}"


class Worker(models.Model):
    """A server process that holds event sockets. Its users are online while its lease lasts."""

    id = models.CharField(primary_key=True, max_length=24)
    leased_until = models.BigIntegerField(help_text="When the lease ends, in ms since 1970.")

    def __str__(self) -> str:
        return f"Worker {self.id}"


class Presence(models.Model):
    """A record that a user has an event socket open on a worker."""

    worker = models.ForeignKey(Worker, models.CASCADE, related_name="presences", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="presences", db_constraint=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["worker", "user"], name="one_presence_each")]

    def __str__(self) -> str:
        return f"Presence {self.pk}"
