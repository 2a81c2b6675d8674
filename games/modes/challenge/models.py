from django.db import models
from django.db.models import Q

from games import clock
from games.models import Race, User
from games.models.base import Record


class Challenge(Record):
    """One user's offer of a race to another. The deal is drawn when it is accepted."""

    class Status(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"
        EXPIRED = "expired"

    sender = models.ForeignKey(User, models.CASCADE, related_name="challenges_sent")
    recipient = models.ForeignKey(User, models.CASCADE, related_name="challenges_received")
    status = models.CharField(max_length=16, choices=Status, default=Status.OPEN)
    rated = models.BooleanField()
    deal_options = models.JSONField()
    race_options = models.JSONField()
    race = models.OneToOneField(Race, models.SET_NULL, null=True, related_name="+")
    expires_at = models.DateTimeField()

    class Meta:
        db_table = "games_challenge"
        indexes = [
            models.Index(fields=["expires_at"], condition=Q(status="open"), name="challenge_open")
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["sender", "recipient"],
                condition=Q(status="open"),
                name="one_open_challenge",
            )
        ]

    def __str__(self) -> str:
        return f"Challenge {self.id}"

    @property
    def current_status(self) -> str:
        """Return the status, as "expired" if it is open but overdue, except in a server outage."""
        is_late = self.expires_at <= clock.now() and not clock.is_stopped()
        has_expired = self.status == self.Status.OPEN and is_late
        return str(self.Status.EXPIRED if has_expired else self.status)
