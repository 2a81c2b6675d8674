"""The leaderboard, and one player's ratings."""

from django.db.models import F, QuerySet

from games import clock
from games.accounts.selectors import bots, inactive_users, user_view
from games.engine.views import Json
from games.infra.paging import PAGE_SIZE, Cursor, Page, in_order, place_of, ranked
from games.models import Game, Rating, User

_ORDER = ("-shown", "user_id")


def leaderboard(
    after: Cursor | None = None, size: int = PAGE_SIZE, *, of_bots: bool = False
) -> Page[Json]:
    return ranked(_listed(of_bots), _ORDER, after, size).viewed(lambda row: _entry_view(*row))


def anchors() -> QuerySet[Rating]:
    """Return the house bots' ratings, which no race changes."""
    return Rating.objects.filter(user__in=User.objects.filter(house_level__isnull=False))


def entry_of(user: User) -> Json | None:
    """Return the user's leaderboard entry, or None if they have none."""
    rating = _listed(user.bot).filter(user=user).first()
    return _entry_view(place_of(rating, _listed(user.bot), _ORDER), rating) if rating else None


def history(user: User, after: Cursor | None = None, size: int = PAGE_SIZE) -> Page[Json]:
    """Return a page of the races that changed the user's rating, latest first."""
    games = Game.objects.filter(user=user, user__is_active=True, rating_after__isnull=False)
    rated = games.select_related("race").annotate(rating_order=F("race__rating_order"))
    return in_order(rated, ("-rating_order", "race_id"), after, size).viewed(_step_view)


def _listed(of_bots: bool) -> QuerySet[Rating]:
    """Return the ratings on the bots' leaderboard if `of_bots`, or else on the people's.

    The leaderboards are separate because bots and people never play rated races together.
    """
    rows = Rating.objects.exclude(user__in=inactive_users()).select_related("user")
    return rows.filter(user__in=bots()) if of_bots else rows.exclude(user__in=bots())


def _entry_view(place: int, rating: Rating) -> Json:
    return {
        "place": place,
        "user": user_view(rating.user),
        "rating": rating.shown,
        "races": rating.races,
        "provisional": rating.skill.provisional and not rating.user.house_level,
        "house_level": rating.user.house_level,
    }


def _step_view(game: Game) -> Json:
    return {
        "race": game.race_id,
        "at": clock.timestamp(game.race.created_at),
        "before": game.rating_before,
        "after": game.rating_after,
    }
