"""Discards stored replays when a player's name is removed."""

from typing import Any

from django.dispatch import receiver

from games.accounts.events import replacing_name
from games.models import Replay, User


@receiver(replacing_name)
def discard_replays(user: User, **kwargs: Any) -> None:
    """Delete the user's replays. Each is signed again, without the name, on its next request."""
    Replay.objects.filter(race__in=user.games.values("race")).delete()
