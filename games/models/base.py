import secrets
from base64 import b32encode

from django.db import models

from games import clock

ID_PATTERN = "[a-z2-7]{24}"


def new_id() -> str:
    """Return 120 random bits as lower-case base32, which is safe in URLs, chat apps and shells."""
    return b32encode(secrets.token_bytes(15)).decode().lower()


class Record(models.Model):
    """An abstract model with an unguessable string id and a creation time."""

    id = models.CharField(primary_key=True, max_length=24, default=new_id, editable=False)
    created_at = models.DateTimeField(default=clock.now, editable=False)

    class Meta:
        abstract = True
