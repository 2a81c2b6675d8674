"""Drawing each day's deal, creating attempts at it, and revealing it afterwards."""

from datetime import date

from games import clock
from games.deals.pool import Claim, find_one_if_empty, order_deal
from games.deals.services import reserve
from games.infra.locks import named_lock
from games.models import Deal, Race, User
from games.races.locking import advance_race
from games.races.policies import create_attempt
from games.races.schedule import reveal_unless_in_play

from .models import TIME_LIMIT_S, Attempt, DailyDeal, reveal_ms
from .policy import DailyPolicy
from .selectors import own_race


def enter(user: User) -> tuple[Race, bool]:
    """Get or create the user's race on today's deal. Return it, and whether it is new."""
    if not DailyDeal.objects.filter(day=clock.today()).exists():
        find_one_if_empty()
    with named_lock("daily"):
        day = clock.today()
        if not (race := own_race(user, day)):
            return _create_attempt(user, day), True
    return advance_race(race.id), False


def reveal_past_deals() -> None:
    unclosed = DailyDeal.objects.filter(day__lt=clock.today(), is_closed=False)
    for daily in unclosed.select_related("deal"):
        if reveal_ms(daily.day) <= clock.now_ms():
            reveal_unless_in_play(daily.deal)
            unclosed.filter(day=daily.day, deal__sealed=False).update(is_closed=True)


def _create_attempt(user: User, day: date) -> Race:
    return create_attempt(
        user,
        get_or_create_deal(day),
        start_by_ms=clock.end_of(day),
        kind=DailyPolicy.kind,
        details=Attempt(day=day, user=user),
        countdown_s=0,
        time_limit_s=TIME_LIMIT_S,
        undo="safe",
    )


def get_or_create_deal(day: date) -> Deal:
    """Return the day's deal, drawing it at random on first use so that nobody can predict it."""
    if daily := DailyDeal.objects.filter(day=day).select_related("deal").first():
        return daily.deal
    deal, _ = order_deal(winnable=True, claim=Claim.LAST)
    reserve(deal, DailyPolicy.kind)
    DailyDeal.objects.create(day=day, deal=deal)
    return deal
