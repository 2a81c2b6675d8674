"""Queries for the daily table and a player's own result. They reveal no card."""

from datetime import date, timedelta

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils.translation import gettext, ngettext

from games import clock
from games.accounts.selectors import bots, inactive_users
from games.engine.views import Json
from games.errors import Invalid
from games.infra.paging import Cursor, Page, place_of, ranked
from games.models import Game, Race, User
from games.races.selectors import latest_move, result_view

from .models import DailyDeal, DailyResult

_ORDER = ("-best", "best_ms", "user_id")
_CARDS_PER_SQUARE = 4


def parse_day(text: str | None) -> date:
    try:
        day = date.fromisoformat(text.strip()) if text else clock.today()
    except ValueError:
        raise Invalid(
            {"day": [gettext("Write the day like 2026-01-31: year, month, day.")]}
        ) from None
    if not date(2000, 1, 1) <= day <= clock.today():
        raise Invalid({"day": [gettext("That day has no daily deal. Days end at midnight UTC.")]})
    return day


def own_race(user: User, day: date) -> Race | None:
    return Race.objects.filter(daily_attempt__day=day, daily_attempt__user=user).first()


def unfinished_race_id(user: User, day: date) -> str | None:
    """Return the id of the user's race on the previous day's deal, if it is still running."""
    race = own_race(user, day - timedelta(days=1))
    return race.id if race and race.status == Race.Status.RUNNING else None


def table(day: date, after: Cursor | None = None) -> Page[Json]:
    return ranked(_listed(day), _ORDER, after).viewed(lambda row: _entry_view(row[1].game, row[0]))


def day_view(day: date, viewer: User | None, origin: str) -> Json:
    return {
        "day": day.isoformat(),
        "ends_at": clock.timestamp(clock.to_datetime(clock.end_of(day))),
        "sealed": day == clock.today()
        or DailyDeal.objects.filter(day=day, deal__sealed=True).exists(),
        "par": par_of(day),
        "players": _listed(day).count(),
        "streak": streak(viewer) if viewer else 0,
        "mine": _own_view(viewer, day, origin) if viewer else None,
        "unfinished": unfinished_race_id(viewer, day) if viewer else None,
    }


def par_of(day: date) -> list[Json] | None:
    return DailyDeal.objects.filter(day=day).values_list("par", flat=True).first()


def streak(user: User, until: date | None = None) -> int:
    """Count the consecutive days on which the user scored in the daily deal, up to `until`.

    The streak is not broken if `until` itself, by default today, has no score yet.
    """
    until = until or clock.today()
    # A game's tally is stored only when it ends, so a running game's last move is read instead.
    # With an Exists, PostgreSQL would scan all moves.
    scoring = Q(status=Game.Status.PLAYING) & Q(best_so_far__gt=0)  # the cheap test comes first
    games = user.games.alias(best_so_far=latest_move("best"))
    played = games.filter(Q(best__gt=0) | scoring, race__daily_attempt__day__lte=until)
    count, expected = 0, {until, until - timedelta(days=1)}
    for day in played.order_by("-race__daily_attempt__day").values_list(
        "race__daily_attempt__day", flat=True
    ):
        if day not in expected:
            break
        count, expected = count + 1, {day - timedelta(days=1)}
    return count


def _listed(day: date) -> QuerySet[DailyResult]:
    results = DailyResult.objects.filter(day=day).exclude(user__in=inactive_users())
    return results.exclude(user__in=bots()).select_related("game__user")


def _entry_view(game: Game, place: int | None) -> Json:
    return result_view(game) | {"place": place, "race": game.race_id}


def _own_view(user: User, day: date, origin: str) -> Json | None:
    game = user.games.filter(race__daily_attempt__day=day).first()
    if game is None:
        return None
    if game.place is None:
        return _entry_view(game, None) | {"share": None, "held": None}
    place = None if user.guest or user.bot or game.held else place_of(game, _listed(day), _ORDER)
    own = {"share": _share_text(game, day, origin), "held": str(game.held) or None}
    return _entry_view(game, place) | own


def _share_text(game: Game, day: date, origin: str) -> str:
    squares = ("🟩" * (game.best // _CARDS_PER_SQUARE)).ljust(52 // _CARDS_PER_SQUARE, "⬜")
    values = {"best": game.best, "time": clock.stopwatch(game.best_ms)}
    is_won = game.status == Game.Status.WON
    facts = [
        (gettext("Won in %(time)s") if is_won else gettext("%(best)s of 52 cards in %(time)s"))
        % values
    ]
    if (days := streak(game.user, day)) > 1:
        facts.append(
            ngettext("%(count)s day running", "%(count)s days running", days) % {"count": days}
        )
    heading = gettext("%(site)s daily %(day)s") % {
        "site": settings.SITE_NAME,
        "day": day.isoformat(),
    }
    return "\n".join([heading, squares, " · ".join(facts), f"{origin}/daily"])
