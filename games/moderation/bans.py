"""Banning an account. Its races stay, since they are its opponents' too."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F

from games import clock
from games.accounts import tokens
from games.accounts.events import user_deactivated
from games.accounts.selectors import inactive_users
from games.accounts.signin import ban_refusal
from games.errors import Forbidden
from games.models import Sanction, User

from . import audit, results

Kind = Sanction.Kind

_IN_FLIGHT = timedelta(minutes=1)  # no request that was let in before a ban takes longer


def ban(
    user: User,
    moderator: User | None = None,
    reason: str = "",
    days: int | None = None,
    *,
    for_cheating: bool = False,
) -> None:
    """Sign a user out everywhere, keep them from signing in, and take them off every table.

    With no `days`, it lasts until it is lifted. A new ban takes the place of the last.
    """
    if user.is_staff or user.house_level:
        raise Forbidden("Staff and house bots cannot be banned.")
    until = clock.now() + timedelta(days=days) if days else None
    done = "You have been banned" if user.guest else "This account has been banned"
    done += " for cheating" if for_cheating else ""
    done += f", until {until:%-d %B %Y, %H:%M} UTC." if until else "."
    # Not a deleted account, which lifting the ban would bring back.
    rows = User.objects.undeleted().filter(pk=user.pk)
    with transaction.atomic():
        if for_cheating:  # first, so that a game which the ban ends is held when it is counted
            results.void_wins(user, moderator)
        columns = {"banned": True, "is_active": False, "banned_until": until}
        if not rows.update(
            **columns, deactivated_at=clock.now(), times_banned=F("times_banned") + 1
        ):
            raise Forbidden("That account has been deleted.")
        tokens.revoke(user.tokens.all(), browsers_of=user)
        audit.dismiss_notices(user, Kind.BAN, Kind.CHEATING_BAN)
        audit.record(Kind.CHEATING_BAN if for_cheating else Kind.BAN, user, moderator, done, reason)
    user_deactivated.announce(user=user)


def lift_ban(user: User, moderator: User | None = None, reason: str = "") -> None:
    """Results that were held stay held."""
    with transaction.atomic():
        banned = User.objects.filter(pk=user.pk, banned=True)
        if not banned.update(banned=False, is_active=True, banned_until=None):
            raise Forbidden("That account is not banned.")
        audit.dismiss_notices(user, Kind.BAN, Kind.CHEATING_BAN)
        # They may have stayed away for the whole of it, and never seen why.
        _, _, why = ban_refusal(user).detail.partition(" Reason: ")
        done = f"The ban has ended. It was for: {why}" if why else "The ban has ended."
        audit.record(Kind.LIFT_BAN, user, moderator, done, reason)


def lift_expired_bans() -> None:
    expired = inactive_users().filter(banned=True, banned_until__lte=clock.now())
    for user in expired:
        with transaction.atomic():
            # Unless another worker has lifted it, or a moderator has replaced it.
            if expired.filter(pk=user.pk).select_for_update(no_key=True).first():
                lift_ban(user)


def reannounce_deactivations() -> None:
    """Announce each recent ban or deletion again, in case its worker was lost or it met a join."""
    for user in User.objects.filter(deactivated_at__isnull=False):
        if not user.is_active:
            user_deactivated.announce(user=user)
        with transaction.atomic():
            settled = User.objects.filter(pk=user.pk, deactivated_at__lt=clock.now() - _IN_FLIGHT)
            settled.update(deactivated_at=None)
