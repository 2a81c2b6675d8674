"""Each finished race is queued for the solver."""

from typing import Any

from django.dispatch import receiver

from games.models import Race
from games.races.events import race_finished

from .services import queue_analysis


@receiver(race_finished)
def queue_finished_race(race: Race, **kwargs: Any) -> None:
    queue_analysis(race)
