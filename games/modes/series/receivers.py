"""What a series does when its round ends, a deal turns up, or its host goes."""

from typing import Any

from django.dispatch import receiver

from games.accounts.events import erasing_user, user_deactivated
from games.deals.events import pool_restocked
from games.models import Race, Series, User
from games.races.events import race_cancelled, race_finished

from .services import stop, wake_series_loop


@receiver([race_finished, race_cancelled])
def advance_after_round(race: Race, **kwargs: Any) -> None:
    if race.series_id:
        wake_series_loop()


@receiver(pool_restocked)
def advance_those_without_a_deal(**kwargs: Any) -> None:
    wake_series_loop()


@receiver(user_deactivated)
def stop_hosted_series(user: User, **kwargs: Any) -> None:
    for series in user.hosted_series.filter(status=Series.Status.RUNNING):
        stop(series.id, user)


@receiver(erasing_user)
def erase_names_of_hosted_series(user: User, **kwargs: Any) -> None:
    user.hosted_series.update(name="")
