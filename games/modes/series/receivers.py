"""Signal receivers that update series after rounds, new deals, account changes and cleanups."""

from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver

from games.accounts.events import erasing_user, exporting_user, user_deactivated, user_renamed
from games.accounts.titles import TitledModel, titled_models
from games.deals.events import pool_restocked
from games.engine.views import Json
from games.infra.maintenance import Ages, cleaning_up
from games.models import Notice, Race, User
from games.notices.services import retract
from games.races.events import race_cancelled, race_finished
from games.races.kinds import policy_of

from . import notices
from .kinds import kind_of
from .models import Series
from .news import post_bulletin
from .policy import SeriesPolicy
from .selectors import running_series_of
from .services import stop, wake_series_loop


@receiver([race_finished, race_cancelled])
def advance_after_round(race: Race, **kwargs: Any) -> None:
    if isinstance(policy_of(race), SeriesPolicy):
        wake_series_loop()


@receiver(pool_restocked)
def advance_after_restock(**kwargs: Any) -> None:
    wake_series_loop()


@receiver(user_deactivated)
def stop_hosted_series(user: User, **kwargs: Any) -> None:
    for series in user.hosted_series.filter(status=Series.Status.RUNNING):
        if kind_of(series).ends_with_its_host:
            stop(series.id, user)


@receiver(user_renamed)
def republish_after_rename(user: User, **kwargs: Any) -> None:
    for series in running_series_of(user):
        post_bulletin(series)


@receiver(user_deactivated)
def withdraw_requests(user: User, **kwargs: Any) -> None:
    retract(Notice.objects.filter(other=user, kind=notices.ASKING.code))


@receiver(erasing_user)
def erase_names_of_hosted_series(user: User, **kwargs: Any) -> None:
    user.hosted_series.update(name="")


@receiver(cleaning_up)
def list_unused(ages: Ages, **kwargs: Any) -> dict[str, QuerySet[Any]]:
    return {"series": Series.objects.filter(ages.created_over_a_month_ago, round=None)}


@receiver(exporting_user)
def export_hosted_series(user: User, origin: str, **kwargs: Any) -> Json:
    return {"hosted_series": list(user.hosted_series.order_by("created_at").values("id", "name"))}


titled_models.append(TitledModel(Series, "host", announce=post_bulletin))
