"""Signal receivers that update challenges after account changes, outages and cleanups."""

from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver

from games import clock
from games.accounts.events import blocking_user, exporting_user, user_deactivated, user_renamed
from games.engine.views import Json
from games.infra.maintenance import Ages, cleaning_up
from games.models import User
from games.races.events import ending_outage
from games.races.outages import Outage

from .models import Challenge
from .selectors import challenge_view, challenges_of
from .services import close_all, close_between, repost_bulletins


@receiver(blocking_user)
def close_challenges_between(user: User, by: User, **kwargs: Any) -> None:
    close_between(user, by)


@receiver(user_renamed)
def republish_after_rename(user: User, **kwargs: Any) -> None:
    repost_bulletins(user.challenges_sent.all())
    repost_bulletins(user.challenges_received.all())


@receiver(ending_outage)
def keep_challenges_open(outage: Outage, **kwargs: Any) -> None:
    until = clock.to_datetime(outage.affects_until_ms)
    expiring = Challenge.objects.filter(status=Challenge.Status.OPEN, expires_at__lt=until)
    expiring.update(expires_at=until)


@receiver(user_deactivated)
def close_challenges_of(user: User, **kwargs: Any) -> None:
    close_all(user.challenges_sent.all(), Challenge.Status.WITHDRAWN)
    close_all(user.challenges_received.all(), Challenge.Status.DECLINED)


@receiver(cleaning_up)
def list_unused(ages: Ages, **kwargs: Any) -> dict[str, QuerySet[Any]]:
    return {"challenges": Challenge.objects.filter(expires_at__lt=ages.week_ago)}


@receiver(exporting_user)
def export_challenges(user: User, origin: str, **kwargs: Any) -> Json:
    latest = challenges_of(user, size=5000).rows
    return {"challenges": [challenge_view(challenge, origin) for challenge in latest]}
