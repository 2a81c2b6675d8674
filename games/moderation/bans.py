"""Banning an account. Its races stay, since they are its opponents' too."""

from django.conf import settings
from django.db.models import F

from games.accounts import tokens
from games.accounts.events import user_deactivated
from games.errors import Forbidden
from games.infra.db import in_thread, writing
from games.infra.loops import repeat
from games.models import App, Authorization, Game, Race, Series, User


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


async def sweep_inactive_users_forever() -> None:
    await repeat(
        lambda: in_thread(release_what_inactive_users_hold), settings.WAITS.lost_event_sweep
    )


def release_what_inactive_users_hold() -> None:
    """Announce again each ban or deletion whose user still holds a race, a series or a token."""
    live = Race.objects.filter(due__isnull=False)
    is_open = [Game.Status.WAITING, Game.Status.PLAYING]
    holders = [
        Game.objects.filter(race__in=live, status__in=is_open).values("user"),
        live.filter(status=Race.Status.WAITING).values("host"),
        Series.objects.filter(status=Series.Status.RUNNING).values("host"),
        Authorization.objects.values("user"),
        App.objects.filter(authorizations__isnull=False).values("owner"),
    ]
    inactive = User.objects.filter(is_active=False)
    for user in {user for ids in holders for user in inactive.filter(pk__in=ids)}:
        user_deactivated.announce(user=user)
