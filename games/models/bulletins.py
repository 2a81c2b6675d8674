"""What the event socket needs every worker to know."""

from django.db import models

from .users import User


class Bulletin(models.Model):
    """A note that something has changed, kept for some minutes in case its message is lost."""

    at = models.BigIntegerField(db_index=True, help_text="In ms since 1970.")
    kind = models.CharField(max_length=16)
    subject = models.CharField(max_length=24, help_text="The id of what changed.")
    audience = models.JSONField(help_text="The topics whose listeners are told.")

    def __str__(self) -> str:
        return f"Bulletin of {self.kind} {self.subject}"


class Worker(models.Model):
    """A process that holds event sockets. Its one lease stands for all of its users."""

    id = models.CharField(primary_key=True, max_length=24)
    leased_until = models.BigIntegerField(help_text="In ms since 1970.")

    def __str__(self) -> str:
        return f"Worker {self.id}"


class Presence(models.Model):
    """A user with an event socket on a worker."""

    worker = models.ForeignKey(Worker, models.CASCADE, related_name="presences", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="presences", db_constraint=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["worker", "user"], name="one_presence_each")]

    def __str__(self) -> str:
        return f"Presence {self.pk}"
