"""Banning users and lifting bans. A banned user's races are kept for their opponents."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext

from games import clock
from games.accounts import tokens
from games.accounts.events import user_deactivated
from games.accounts.selectors import inactive_users
from games.accounts.signin import latest_ban
from games.errors import Forbidden
from games.models import Sanction, User

from . import audit, results

Kind = Sanction.Kind

_IN_FLIGHT = timedelta(minutes=1)  # A request that began before a ban ends within this time.


def ban(
    user: User,
    moderator: User | None = None,
    reason: str = "",
    days: int | None = None,
    *,
    for_cheating: bool = False,
) -> None:
    """Ban a user: sign them out everywhere, block sign-in, and hide them from leaderboards.

    Without `days`, the ban lasts until it is lifted. A new ban replaces an existing one.
    """
    if user.is_staff or user.house_level:
        raise Forbidden(gettext("Staff and house bots cannot be banned."))
    until = clock.now() + timedelta(days=days) if days else None
    code = "banned" + "_for_cheating" * for_cheating + "_until" * bool(until)
    # Exclude deleted accounts, since lifting the ban would reactivate them.
    rows = User.objects.undeleted().filter(pk=user.pk)
    with transaction.atomic():
        if for_cheating:  # Do this first, so that a game which the ban ends is already held.
            results.void_wins(user, moderator)
        columns = {"banned": True, "is_active": False, "banned_until": until}
        if not rows.update(
            **columns, deactivated_at=clock.now(), times_banned=F("times_banned") + 1
        ):
            raise Forbidden(gettext("That account has been deleted."))
        tokens.revoke(user.tokens.all(), browsers_of=user)
        audit.dismiss_notices(user, Kind.BAN, Kind.CHEATING_BAN)
        audit.record(
            Kind.CHEATING_BAN if for_cheating else Kind.BAN,
            user,
            moderator,
            code,
            reason,
            when=until and clock.timestamp(until),
        )
    user_deactivated.announce(user=user)


def lift_ban(user: User, moderator: User | None = None, reason: str = "") -> None:
    """Lift a user's ban and notify them. Their held results stay held."""
    with transaction.atomic():
        banned = User.objects.filter(pk=user.pk, banned=True)
        if not banned.update(banned=False, is_active=True, banned_until=None):
            raise Forbidden(gettext("That account is not banned."))
        audit.dismiss_notices(user, Kind.BAN, Kind.CHEATING_BAN)
        # Repeat the ban's reason, since the user may not have visited while it lasted.
        why = _reason_for(latest) if (latest := latest_ban(user)) else ""
        code = "ban_ended_for" if why else "ban_ended"
        audit.record(Kind.LIFT_BAN, user, moderator, code, reason, why=why)


def _reason_for(ban: Sanction) -> str:
    """Return a moderator's reason. A ban that was stored without a code has it in its message."""
    return str(ban.values.get("reason", ban.message.partition(" Reason: ")[2]))


def lift_expired_bans() -> None:
    expired = inactive_users().filter(banned=True, banned_until__lte=clock.now())
    for user in expired:
        with transaction.atomic():
            # Check again under a lock, since the ban may have been lifted or replaced meanwhile.
            if expired.filter(pk=user.pk).select_for_update(no_key=True).first():
                lift_ban(user)


def reannounce_deactivations() -> None:
    """Send the `user_deactivated` signal again for recently banned or deleted users.

    Its receivers free the user's race seats and revoke OAuth grants. The first signal may have been
    lost when a worker died, or have been sent just as the user joined a race.
    """
    for user in User.objects.filter(deactivated_at__isnull=False):
        if not user.is_active:
            user_deactivated.announce(user=user)
        with transaction.atomic():
            settled = User.objects.filter(pk=user.pk, deactivated_at__lt=clock.now() - _IN_FLIGHT)
            settled.update(deactivated_at=None)
