"""What follows when a password is set by Django's own code."""

import unicodedata
from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from games.models import User

from .locks import lock_user
from .passwords import reset_password
from .signin import hash_password


@receiver(post_save, sender=User)
def reset_after_set_password(instance: User, created: bool, **kwargs: Any) -> None:
    """Treat `set_password` and `save`, which `manage changepassword` uses, as a reset."""
    # Django holds the new password here until it is saved, except when it only upgrades a hash.
    password = instance._password  # type: ignore[attr-defined]
    if password is None or created:
        return
    # Signing in normalizes accents, and Django's hashing does not.
    is_normal = unicodedata.is_normalized("NFC", password)
    hashed = instance.password if is_normal else hash_password(password)
    with lock_user(instance):
        reset_password(instance, hashed)
        instance.recovery_codes.all().delete()
