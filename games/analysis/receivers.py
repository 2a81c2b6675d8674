"""Queues the analysis of each race as it finishes, if ANALYSE_EVERY_RACE is set."""

from typing import Any

from django.conf import settings
from django.dispatch import receiver

from games.models import Race
from games.races.events import race_finished

from .queue import queue_analysis


@receiver(race_finished)
def queue_finished_race(race: Race, **kwargs: Any) -> None:
    if settings.ANALYSE_EVERY_RACE:
        queue_analysis(race)
