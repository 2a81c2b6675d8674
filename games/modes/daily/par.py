"""The par of a daily deal: the house bots' results on it, which show no card."""

from datetime import timedelta

from django.conf import settings

from games import clock
from games.bots.levels import LEVELS, play_at_mean_pace
from games.engine.views import Json
from games.infra import offload
from games.infra.locks import named_lock
from games.models import Deal

from .models import LATE_TRY_DAYS, DailyDeal
from .services import get_or_create_deal


def set_next_par() -> bool:
    """Draw today's deal if nobody has, and work out one missing par. Return whether one was."""
    if settings.POOL_SIZE and not DailyDeal.objects.filter(day=clock.today()).exists():
        with named_lock("daily"):
            get_or_create_deal(clock.today())
    recent = DailyDeal.objects.filter(day__gte=clock.today() - timedelta(days=LATE_TRY_DAYS))
    if daily := recent.filter(par__isnull=True).select_related("deal").order_by("day").last():
        DailyDeal.objects.filter(pk=daily.pk).update(par=_par_of(daily.deal))
    return daily is not None


def _par_of(deal: Deal) -> list[Json]:
    games = offload.ask_solver("moves_of_each_bot", deal.opening, list(LEVELS))
    ends = [play_at_mean_pace(deal.opening, *each) for each in zip(LEVELS, games, strict=True)]
    return [
        {"level": level, "status": str(end.status), "best": end.best, "best_ms": end.best_ms}
        for level, end in zip(LEVELS, ends, strict=True)
    ]
