"""What becomes of challenges when one of their players is blocked, banned or deleted."""

from typing import Any

from django.dispatch import receiver

from games.accounts.events import user_blocked, user_deactivated
from games.models import Challenge, User

from .services import close_all


@receiver(user_blocked)
def close_challenges_between(user: User, by: User, **kwargs: Any) -> None:
    close_all(user.challenges_sent.filter(recipient=by), Challenge.Status.DECLINED)
    close_all(by.challenges_sent.filter(recipient=user), Challenge.Status.WITHDRAWN)


@receiver(user_deactivated)
def close_challenges_of(user: User, **kwargs: Any) -> None:
    close_all(user.challenges_sent.all(), Challenge.Status.WITHDRAWN)
    close_all(user.challenges_received.all(), Challenge.Status.DECLINED)
