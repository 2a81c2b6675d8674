"""A moderator's holding and releasing of results, and the rating recounts that follow."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext

from games import clock
from games.errors import Forbidden
from games.models import Game, Sanction, User
from games.races.selectors import races_under_way

from . import audit, recounts
from .holds import set_held

Kind = Sanction.Kind


def hold(game: Game, moderator: User, reason: str) -> None:
    if game.place is None or game.held or game.user.bot:
        raise Forbidden(gettext("Only a person's finished result can be held, and only once."))
    with transaction.atomic():
        set_held(game, Game.Held.MODERATOR)
        audit.record(Kind.HOLD, game.user, moderator, "held", reason, game.race, when=_when(game))
        recounts.schedule(_opponents_in(game), moderator, "winner_held")


def release(games: Iterable[Game], moderator: User, reason: str) -> None:
    held = [game for game in games if game.held]
    if not held:
        raise Forbidden(gettext("That result is not held."))
    for game in held:
        with transaction.atomic():
            set_held(game, "")
            audit.record(
                Kind.RELEASE, game.user, moderator, "released", reason, game.race, when=_when(game)
            )
            recounts.schedule(_opponents_in(game), moderator, "winner_released")


def _opponents_in(game: Game) -> QuerySet[User]:
    """Return the other players in this game's race, if the game won a rated race, or else nobody.

    Only a win matters here, because withholding a loss changes no rating.
    """
    if not (game.race.rated and game.place == 1):
        return User.objects.none()
    return User.objects.filter(games__race=game.race).exclude(pk=game.user_id)


def void_wins(cheat: User, moderator: User | None) -> None:
    """Exclude a cheat's games in progress from the results, and queue a job to void past wins."""
    for game in cheat.games.filter(race__in=races_under_way(), held="").order_by("race"):
        set_held(game, Game.Held.MODERATOR)
    won = cheat.games.filter(rating_after__isnull=False, place=1).values("race")
    victims = User.objects.filter(games__race__in=won).exclude(pk=cheat.pk)
    recounts.schedule(victims, moderator, "winner_banned", cheat=cheat)


def _when(game: Game) -> str:
    return clock.timestamp(game.race.created_at)
