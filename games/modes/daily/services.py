"""Drawing each day's deal, giving out tries at it, and revealing it afterwards."""

from datetime import date

from games import clock
from games.deals.pool import Claim, find_one_if_empty, order_deal
from games.infra.locks import named_lock
from games.models import Deal, Race, User
from games.models.deals import DAILY_TIME_LIMIT_S
from games.races.locking import advance_race
from games.races.policies import create_try
from games.races.schedule import reveal_unless_in_play

from .policy import DailyTry
from .selectors import own_race


def enter(user: User) -> tuple[Race, bool]:
    """Get or make the user's race on today's deal. Returns it, and whether it is new."""
    if not Deal.objects.filter(day=clock.today()).exists():
        find_one_if_empty()
    with named_lock("daily"):
        day = clock.today()
        if not (race := own_race(user, day)):
            return _create_try(user, day), True
    return advance_race(race.id), False


def reveal_past_deals() -> None:
    for deal in Deal.objects.filter(day__lt=clock.today(), sealed=True):
        if deal.reveal_ms <= clock.now_ms():
            reveal_unless_in_play(deal)


def _create_try(user: User, day: date) -> Race:
    return create_try(
        user,
        _get_or_create_deal(day),
        start_by_ms=clock.end_of(day),
        kind=DailyTry.kind,
        day=day,
        countdown_s=0,
        time_limit_s=DAILY_TIME_LIMIT_S,
        undo="safe",
    )


def _get_or_create_deal(day: date) -> Deal:
    """The day's deal, drawn at random when first asked for so that nobody can foresee it."""
    if not (deal := Deal.objects.filter(day=day).first()):
        deal, _ = order_deal(winnable=True, claim=Claim.DAILY)
        deal.day = day
        deal.save(update_fields=["day"])
    return deal
