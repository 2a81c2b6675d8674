import re
import unicodedata
from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models

from .base import Record

ERASED_NAME = "Deleted player"
MAX_NAME_LENGTH = 24
MAX_TOKEN_NAME_LENGTH = 60

# These characters render as nothing, though Unicode does not class them as format characters.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)


_APOSTROPHES = str.maketrans(dict.fromkeys("‘’‛ʼʹ′`´＇", "'"))


def is_invisible(char: str) -> bool:
    return unicodedata.category(char) == "Cf" or _BLANKS.match(char) is not None


def handle_for(name: str) -> str:
    """Normalize a name into the handle that an account is looked up by.

    It ignores case, width, extra spaces, invisible marks, and variants of apostrophes and of "i".
    """
    return _fold(name.translate(_APOSTROPHES)).replace("i\u0307", "i").replace("ı", "i")


def _fold(name: str) -> str:
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    visible = "".join(char for char in folded if not is_invisible(char))
    return " ".join(visible.split())


def handles_for(name: str) -> list[str]:
    """Return the handles that an account with this name may have, the most exact first.

    Two accounts from version 1.1, such as İpek and ipek, may now normalize to the same handle. One
    of them keeps its less normalized handle, so that both can sign in.
    """
    return [_fold(name), handle_for(name)]


class UserManager(BaseUserManager["User"]):
    def undeleted(self) -> "models.QuerySet[User]":
        """Return the users who are active or banned, but not deleted."""
        return self.filter(models.Q(is_active=True) | models.Q(banned=True))

    def named(self, name: str) -> "User | None":
        """Find the account that signs in with this name."""
        handles = handles_for(name)
        found = {user.handle: user for user in self.filter(handle__in=handles)}
        return next(filter(None, map(found.get, handles)), None)

    def get_by_natural_key(self, username: str | None) -> "User":
        if user := self.named(username or ""):
            return user
        raise User.DoesNotExist

    def create_superuser(self, handle: str, password: str | None) -> "User":
        from .lookalikes import outline_of  # Imported here to avoid an import cycle.

        user = User(name=handle, handle=handle_for(handle), is_staff=True, is_superuser=True)
        user.outline = outline_of(handle)
        user.set_password(password)
        user.save()
        return user


class User(Record, AbstractBaseUser, PermissionsMixin):
    """A guest or an account. A guest has no handle, and keeps this row on registering."""

    name = models.CharField(max_length=MAX_NAME_LENGTH)
    # Folding can turn one character into as many as 18.
    handle = models.CharField("account name", max_length=512, unique=True, null=True, blank=True)
    outline = models.TextField(
        blank=True,
        default="",
        db_default="",
        help_text="A simplified form of the name, which is the same for names that look alike.",
    )
    renamed_at = models.DateTimeField(null=True, blank=True)
    listed_name = models.CharField(
        max_length=MAX_NAME_LENGTH,
        blank=True,
        default="",
        db_default="",
        help_text="The name that the user chose, kept here while the word list hides it.",
    )
    bot = models.BooleanField(default=False)
    house_level = models.PositiveSmallIntegerField(null=True, blank=True, db_index=True)
    is_active = models.BooleanField(default=True, help_text="False once deleted or banned.")
    banned = models.BooleanField(default=False)
    deactivated_at = models.DateTimeField(
        null=True,
        blank=True,
        help_text="Set by a ban or deletion. It is cleared once nothing is left to revoke.",
    )
    times_banned = models.PositiveSmallIntegerField(default=0)
    banned_until = models.DateTimeField(
        null=True, blank=True, help_text="When the ban ends, if it is temporary."
    )
    record_version = models.PositiveIntegerField(
        default=0,
        db_default=0,
        help_text="Incremented when a result is held or released, to invalidate the cached record.",
    )
    is_staff = models.BooleanField(default=False)
    takes_challenges = models.BooleanField(default=True, db_default=True)
    appears_offline = models.BooleanField(default=False, db_default=False)
    language = models.CharField(
        max_length=16,
        blank=True,
        default="",
        db_default="",
        help_text="If blank, the browser chooses.",
    )

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "handle"

    class Meta:
        indexes = [
            models.Index(fields=["id"], condition=models.Q(is_active=False), name="user_inactive"),
            models.Index(fields=["id"], condition=models.Q(bot=True), name="user_bot"),
            models.Index(fields=["created_at"], condition=models.Q(handle=None), name="guest_age"),
            models.Index(
                fields=["deactivated_at"],
                condition=models.Q(deactivated_at__isnull=False),
                name="user_lately_deactivated",
            ),
            models.Index(fields=["outline"], name="user_outline"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_session_auth_hash(self) -> str:
        return super().get_session_auth_hash() + self._ban_marks

    @property
    def _ban_marks(self) -> str:
        """Return a "!" per past ban, to add to the session hash so old sessions stay invalid.

        Guests get none, since their session is their only way to sign in once a ban is lifted.
        """
        return "" if self.guest else "!" * self.times_banned

    @property
    def is_deleted(self) -> bool:
        return not (self.is_active or self.banned)

    @property
    def guest(self) -> bool:
        return self.handle is None


class RemovedName(models.Model):
    """The hash of a name that a moderator removed, which nobody may use. It refers to no user."""

    digest = models.CharField(
        primary_key=True, max_length=64, help_text="The hash of one look-alike form of the name."
    )

    def __str__(self) -> str:
        return "A removed name"


class Block(Record):
    """`blocked` cannot challenge `blocker` or join their races, and the two are never paired."""

    blocker = models.ForeignKey(User, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(User, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block_each")
        ]

    def __str__(self) -> str:
        return f"Block {self.id}"


class Scope(models.TextChoices):
    READ = "read"
    PLAY = "play"
    ACCOUNT = "account"  # Only sign-in tokens have this scope.


# The only scope of an overlay key. Such a token does not authenticate API requests.
OVERLAY = "overlay"


class Token(Record):
    """An API token. Only its SHA-256 is kept: 256 random bits need no slow hash."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=MAX_TOKEN_NAME_LENGTH)
    scopes = models.JSONField()
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField(null=True, help_text="Only an app's token expires.")

    class Meta:
        indexes = [
            models.Index(
                fields=["expires_at"],
                condition=models.Q(expires_at__isnull=False),
                name="token_expiry",
            )
        ]

    def __str__(self) -> str:
        return f"Token {self.id}"


class RecoveryCode(models.Model):
    """A single-use recovery code. Only its SHA-256 is kept: 80 random bits need no slow hash."""

    user = models.ForeignKey(User, models.CASCADE, related_name="recovery_codes")
    digest = models.CharField(max_length=64)

    def __str__(self) -> str:
        return f"Recovery code {self.pk}"
