from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver

from games.accounts.events import registering_user
from games.infra.maintenance import restoring_backup
from games.models import Game, User
from games.races.events import holds_changed

from .models import DailyDeal, DailyResult
from .results import list_results


@receiver(registering_user)
def list_results_on_registering(user: User, **kwargs: Any) -> None:
    list_results(user.games.all())


@receiver(holds_changed)
def relist_results(games: QuerySet[Game], **kwargs: Any) -> None:
    """Update the daily leaderboard after these games' results were withheld or restored."""
    DailyResult.objects.filter(game__in=games.exclude(held="")).delete()
    list_results(games)


@receiver(restoring_backup)
def forget_pars(using: str, **kwargs: Any) -> None:
    """Have the pars of secret deals worked out again, since a restore may deal new cards."""
    DailyDeal.objects.using(using).filter(deal__sealed=True).update(par=None)
