from django.db import models
from django.db.models import Q

from .base import Record
from .races import Race
from .users import User


class Notice(Record):
    """A notification for a user, shown on every page until they have read it.

    It stores a kind and ids, and its text is built when it is read. So it never shows a name or a
    title that has since been changed or removed.
    """

    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=32, help_text="The code of a games.notices.kinds.Kind.")
    key = models.CharField(
        max_length=80, help_text="A new notice replaces an unread one with the same key."
    )
    subject = models.CharField(max_length=24, blank=True, help_text="The id of what it is about.")
    race = models.ForeignKey(Race, models.SET_NULL, null=True, related_name="+")
    other = models.ForeignKey(
        User, models.CASCADE, null=True, related_name="+", help_text="The user whom it names."
    )
    values = models.JSONField(
        default=dict, help_text="The values for the placeholders in its kind's sentence."
    )
    read_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["key"], name="notice_key"),
            models.Index(fields=["created_at"], name="notice_age"),
            models.Index(
                fields=["user", "created_at"], condition=Q(read_at=None), name="notice_unread"
            ),
        ]

    def __str__(self) -> str:
        return f"Notice {self.id}"
