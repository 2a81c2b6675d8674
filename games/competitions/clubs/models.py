from django.db import models
from django.db.models import Q
from django.utils.translation import gettext

from games import clock
from games.models import User
from games.models.base import Record, new_id


class Club(Record):
    MAX_NAME_LENGTH = 60
    MAX_MEMBERS = 500
    MAX_PER_USER = 50

    owner = models.ForeignKey(User, models.PROTECT, related_name="owned_clubs")
    name = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    time_zone = models.CharField(max_length=64)
    listed = models.BooleanField(default=False, help_text="Whether anyone may see it and join it.")
    invite = models.CharField(
        max_length=24, default=new_id, help_text="The secret in the link by which people join."
    )

    class Meta:
        indexes = [
            models.Index(fields=["created_at"], name="club_age"),
            models.Index(fields=["created_at", "id"], condition=Q(listed=True), name="club_listed"),
        ]

    def __str__(self) -> str:
        return f"Club {self.id}"

    @property
    def title(self) -> str:
        """Return its name or, if that was removed, one in the reader's language."""
        return self.name or gettext("A club")


class Membership(models.Model):
    class Role(models.TextChoices):
        ORGANISER = "organiser"
        MEMBER = "member"
        REMOVED = "removed"  # The row is kept, so that the invitation does not let them back in.

    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    # PROTECT keeps the cleanup from deleting a guest who has joined but not yet played.
    user = models.ForeignKey(User, models.PROTECT, related_name="memberships")
    role = models.CharField(max_length=16, choices=Role, default=Role.MEMBER)
    joined_at = models.DateTimeField(default=clock.now)
    calendar_key = models.CharField(
        max_length=24, default=new_id, help_text="It lets this member's calendar read the feeds."
    )

    class Meta:
        ordering = ["id"]  # the order of joining
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_membership_each")]

    def __str__(self) -> str:
        return f"Membership {self.pk}"


class Announcement(Record):
    """A club's pinned text. It is called `name` so that it is moderated as titles are."""

    MAX_LENGTH = 300

    club = models.OneToOneField(Club, models.CASCADE, related_name="announcement")
    author = models.ForeignKey(User, models.CASCADE, related_name="announcements")
    name = models.CharField("text", max_length=MAX_LENGTH, blank=True)

    def __str__(self) -> str:
        return f"Announcement {self.id}"


class SignInCode(models.Model):
    """The code of a guest whom an organiser made. Only the SHA-256 of its 80 bits is kept."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="sign_in_code")
    club = models.ForeignKey(Club, models.PROTECT, related_name="sign_in_codes")
    issuer = models.ForeignKey(
        User, models.SET_NULL, null=True, related_name="+", help_text="The organiser who saw it."
    )
    digest = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return f"Sign-in code {self.pk}"
