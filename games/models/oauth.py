from django.db import models
from django.utils.translation import gettext, gettext_noop

from .base import Record
from .users import Token, User

MAX_APP_NAME_LENGTH = 60


class App(Record):
    """A third-party OAuth client. Its id is the `client_id`."""

    UNNAMED = gettext_noop("An unnamed app")  # It replaces a name that a moderator removes.

    owner = models.ForeignKey(User, models.CASCADE, related_name="apps")
    name = models.CharField(max_length=MAX_APP_NAME_LENGTH)
    redirect_uris = models.JSONField()

    def __str__(self) -> str:
        return self.name

    @property
    def display_name(self) -> str:
        return gettext(self.UNNAMED) if self.name == self.UNNAMED else self.name


class Authorization(Record):
    """A user's grant to an app: first a code, then a token. Secrets are stored as SHA-256."""

    app = models.ForeignKey(App, models.CASCADE, related_name="authorizations")
    user = models.ForeignKey(User, models.CASCADE, related_name="authorizations")
    scopes = models.JSONField()

    code_digest = models.CharField(max_length=64, unique=True)
    code_challenge = models.TextField()
    redirect_uri = models.TextField(
        blank=True, help_text="The redirect URI in the authorization request, if it had one."
    )

    # A refresh changes this token's secret in place, so that its sockets stay open.
    token = models.OneToOneField(Token, models.CASCADE, null=True, related_name="authorization")
    refresh_digest = models.CharField(max_length=64, blank=True)
    family_digest = models.CharField(
        max_length=64,
        null=True,
        blank=True,
        unique=True,
        help_text="A hash of the part that all its refresh tokens share, to detect reuse.",
    )

    def __str__(self) -> str:
        return f"Authorization {self.id}"
