"""What becomes of challenges when one of their players is blocked or gone, or after an outage."""

from typing import Any

from django.dispatch import receiver

from games import clock
from games.accounts.events import blocking_user, user_deactivated, user_renamed
from games.models import Challenge, User
from games.races.events import ending_outage
from games.races.outages import Outage

from .services import announce_again, close_all, close_between


@receiver(blocking_user)
def close_challenges_between(user: User, by: User, **kwargs: Any) -> None:
    close_between(user, by)


@receiver(user_renamed)
def show_the_new_name(user: User, **kwargs: Any) -> None:
    announce_again(user.challenges_sent.all())
    announce_again(user.challenges_received.all())


@receiver(ending_outage)
def keep_challenges_open(outage: Outage, **kwargs: Any) -> None:
    until = clock.to_datetime(outage.affects_until_ms)
    expiring = Challenge.objects.filter(status=Challenge.Status.OPEN, expires_at__lt=until)
    expiring.update(expires_at=until)


@receiver(user_deactivated)
def close_challenges_of(user: User, **kwargs: Any) -> None:
    close_all(user.challenges_sent.all(), Challenge.Status.WITHDRAWN)
    close_all(user.challenges_received.all(), Challenge.Status.DECLINED)
