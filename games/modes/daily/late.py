"""Late tries at past days' deals, and the calendar that shows a player's days."""

import calendar
from datetime import date, timedelta

from django.db.models import F
from django.utils.translation import gettext

from games import clock
from games.deals.pool import order_deal
from games.deals.services import reveal
from games.engine.views import Json
from games.errors import Invalid, NotFinished
from games.infra.limits import windows
from games.infra.locks import named_lock
from games.models import Deal, Race, User
from games.races import lobby
from games.races.locking import advance_race
from games.races.selectors import result_view

from .models import LATE_TRY_DAYS, TIME_LIMIT_S, DailyDeal, LateTry, reveal_ms
from .policy import DailyPolicy, LateTryPolicy
from .services import reveal_past_deals


def may_try_late(day: date) -> bool:
    return 0 < (clock.today() - day).days <= LATE_TRY_DAYS


def try_late(user: User, day: date) -> tuple[Race, bool]:
    """Get the user's race on a past day's deal, or create one. Return it, and whether it is new."""
    if not may_try_late(day):
        problem = gettext("A late try is for one of the last %(days)s days.")
        raise Invalid({"day": [problem % {"days": LATE_TRY_DAYS}]})
    reveal_past_deals()
    with named_lock("daily"):
        races = user.hosted_races.exclude(status=Race.Status.CANCELLED)
        race = (
            races.filter(daily_attempt__day=day).first() or races.filter(late_try__day=day).first()
        )
        if race is None:
            windows.NEW_RACES.spend(user.id)
            options: Json = {"countdown_s": 0, "time_limit_s": TIME_LIMIT_S, "undo": "safe"}
            options |= {"kind": LateTryPolicy.kind, "details": LateTry(day=day, user=user)}
            options |= Race.SOLO
            return lobby.create_race(user, _open_deal(day), **options), True
    return advance_race(race.id), False


def _open_deal(day: date) -> Deal:
    """Return a past day's deal, drawing one if nobody played that day. Refuse if it is secret."""
    daily = DailyDeal.objects.filter(day=day).select_related("deal").first()
    if reveal_ms(day) > clock.now_ms() or (daily and daily.deal.sealed):
        raise NotFinished(DailyPolicy.still_sealed_error)
    if daily:
        return daily.deal
    deal, _ = order_deal(winnable=True)
    reveal(deal)
    DailyDeal.objects.create(day=day, deal=deal, is_closed=True)
    return deal


def parse_month(text: str | None) -> date:
    """Return the first day of a month that is written like 2026-01, by default this one."""
    try:
        first = date.fromisoformat(f"{text.strip()}-01") if text else clock.today().replace(day=1)
    except ValueError:
        raise Invalid({"month": [gettext("Write the month like 2026-01: year, month.")]}) from None
    if not date(2000, 1, 1) <= first <= clock.today():
        raise Invalid({"month": [gettext("That month has no daily deals.")]})
    return first


def calendar_view(first: date, user: User | None) -> list[Json]:
    """List a month's days up to today, each with the user's game, on time or late."""
    length = calendar.monthrange(first.year, first.month)[1]
    days = [day for at in range(length) if (day := first + timedelta(days=at)) <= clock.today()]
    entries: dict[date, Json] = {
        day: {"day": day.isoformat(), "mine": None, "late": False} for day in days
    }
    if user is None:
        return list(entries.values())
    for path, is_late in [("race__late_try", True), ("race__daily_attempt", False)]:
        games = user.games.filter(**{f"{path}__day__range": (days[0], days[-1])})
        games = games.exclude(race__status=Race.Status.CANCELLED).select_related("user")
        for game in games.annotate(day=F(f"{path}__day")):
            entries[game.day] |= {
                "mine": result_view(game) | {"race": game.race_id, "place": None},
                "late": is_late,
            }
    return list(entries.values())
