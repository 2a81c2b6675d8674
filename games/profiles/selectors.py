"""A player's record. It is drawn only from races that the viewer could list."""

from itertools import chain
from typing import Any

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from games import clock
from games.accounts.selectors import user_view
from games.engine.views import Json
from games.infra.paging import Cursor, Page, in_order
from games.models import Game, Race, Series, User
from games.modes.daily import selectors as daily
from games.races.listings import in_visible_race
from games.ratings import selectors as ratings

_BEST_TIMES = 5


def profile_view(user: User, viewer: User | None) -> Json:
    games = _visible_games(user, viewer)
    counts = games.aggregate(races=Count("pk"), cleared=Count("pk", Q(status=Game.Status.WON)))
    # An open deal can be studied, a shared one scouted, and an open board solved by a friend.
    unseen = games.filter(status=Game.Status.WON, race__sealed=True, race__day=None)
    unseen = unseen.filter(race__open_boards=False, race__contest=None)
    quickest = unseen.select_related("race__deal").order_by("best_ms", "pk")[:_BEST_TIMES]
    return {
        "user": user_view(user),
        "created_at": clock.timestamp(user.created_at),
        "banned": user.banned,
        "ranking": ratings.entry_of(user),
        "streak": daily.streak(user),
        **counts,
        "best_times": [_time_view(game) for game in quickest],
    }


def opponents(user: User, viewer: User | None, after: Cursor | None = None) -> Page[Json]:
    """The user's record against each opponent, the most often met first."""
    own = _visible_games(user, viewer).order_by()
    # In a contest each has a race of their own, and the place that counts is the contest's.
    contests = own.filter(contest_place__isnull=False).values("race__contest")
    entries = Race.objects.filter(contest__in=contests, status=Race.Status.FINISHED)
    theirs = Game.objects.filter(race__in=own.values("race").union(entries.values("pk")))
    in_contest = user.games.filter(race__contest=OuterRef("race__contest")).values("contest_place")
    in_race = user.games.filter(race=OuterRef("race")).values("place")
    records: QuerySet[Any, Any] = (
        theirs.exclude(user=user)
        .alias(
            own_place=Coalesce(Subquery(in_race), Subquery(in_contest)),
            their_place=Coalesce("contest_place", "place"),
        )
        .values("user_id")
        .annotate(
            races=Count("pk"),
            wins=Count("pk", Q(their_place__gt=F("own_place"))),
            losses=Count("pk", Q(their_place__lt=F("own_place"))),
        )
        .values_list("user_id", "races", "wins", "losses", named=True)
    )
    page = in_order(records, ("-races", "user_id"), after)
    users = User.objects.in_bulk([record.user_id for record in page.rows])
    return page.viewed(lambda record: _record_view(users[record.user_id], *record[1:]))


def _visible_games(user: User, viewer: User | None) -> QuerySet[Game]:
    games = Game.objects.filter(user=user, race__status=Race.Status.FINISHED)
    series = Series.objects.filter(pk__in=games.values("race__series"))
    games = games.exclude(race__in=[*chain.from_iterable(series.values_list("void", flat=True))])
    visible = in_visible_race(viewer)
    if viewer:
        visible |= Q(race__contest__in=viewer.hosted_races.values("contest"))
    return games.filter(visible, race__practice__isnull=True, race__hinted=False)


def _time_view(game: Game) -> Json:
    return {
        "race": game.race_id,
        "variant": game.race.deal.variant,
        "at": clock.timestamp(game.race.created_at),
        "best_ms": game.best_ms,
    }


def _record_view(opponent: User, races: int, wins: int, losses: int) -> Json:
    return {
        "user": user_view(opponent),
        "wins": wins,
        "losses": losses,
        "ties": races - wins - losses,
    }
