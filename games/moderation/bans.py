"""Banning an account. Its races stay, since they are its opponents' too."""

from django.db.models import F

from games.accounts import tokens
from games.accounts.events import user_deactivated
from games.errors import Forbidden
from games.infra.db import writing
from games.models import User


def ban(user: User) -> None:
    """Sign a user out everywhere, keep them from signing in, and take them off every table."""
    if user.is_staff or user.house_level:
        raise Forbidden("Staff and house bots cannot be banned.")
    with writing():
        # Not a deleted account, which lifting the ban would bring back.
        active = User.objects.filter(pk=user.pk, is_active=True)
        if not active.update(banned=True, is_active=False, times_banned=F("times_banned") + 1):
            raise Forbidden("That account is already banned or deleted.")
        tokens.revoke(user.tokens.all(), browsers_of=user)
    user_deactivated.announce(user=user)


def lift_ban(user: User) -> None:
    with writing():
        if not User.objects.filter(pk=user.pk, banned=True).update(banned=False, is_active=True):
            raise Forbidden("That account is not banned.")
