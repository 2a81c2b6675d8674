from django.db import models
from django.db.models import F, Q

from games import clock
from games.models.base import Record


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def usable(self) -> "InvitationQuerySet":
        has_room = Q(max_uses=None) | Q(uses__lt=F("max_uses"))
        return self.filter(has_room, expires_at__gt=clock.now())


class Invitation(Record):
    """An operator's invitation. Its id is the secret in its link. Who used it is not recorded."""

    MAX_NOTE_LENGTH = 100
    MAX_DAYS = 3650
    MAX_USES = 100_000

    note = models.CharField(max_length=MAX_NOTE_LENGTH, blank=True, help_text="For the operator.")
    expires_at = models.DateTimeField(db_index=True)
    max_uses = models.PositiveIntegerField(null=True)
    uses = models.PositiveIntegerField(default=0)

    objects = InvitationQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Invitation of {self.created_at:%Y-%m-%d}"

    @property
    def path(self) -> str:
        return f"/join?invite={self.id}"
