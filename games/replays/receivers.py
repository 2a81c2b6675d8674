"""What replays do when one of their players' names is removed."""

from typing import Any

from django.dispatch import receiver

from games.accounts.events import replacing_name
from games.models import Replay, User


@receiver(replacing_name)
def discard_replays(user: User, **kwargs: Any) -> None:
    """Delete the user's replays. Each is signed anew, without the name, when next asked for."""
    Replay.objects.filter(race__in=user.games.values("race")).delete()
