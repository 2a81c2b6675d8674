"""Discards stored replays when a player's name is removed."""

from typing import Any

from django.dispatch import receiver

from games.accounts.events import replacing_name
from games.models import Replay, User


@receiver(replacing_name)
def discard_replays(user: User, **kwargs: Any) -> None:
    """Delete the stored replays of the user's races, as they contain a name being removed.

    Each replay is rebuilt and signed when it is next requested.
    """
    Replay.objects.filter(race__in=user.games.values("race")).delete()
