"""A moderator's holding and releasing of results, and the rating recounts that follow."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet

from games.errors import Forbidden
from games.models import Game, Sanction, User
from games.races.selectors import races_under_way

from . import audit, recounts
from .holds import set_held

Kind = Sanction.Kind


def hold(game: Game, moderator: User, reason: str) -> None:
    if game.place is None or game.held or game.user.bot:
        raise Forbidden("Only a person's finished result can be held, and only once.")
    done = f"A moderator has held your result of {_when(game)} out of ratings and tables."
    with transaction.atomic():
        set_held(game, Game.Held.MODERATOR)
        audit.record(Kind.HOLD, game.user, moderator, done, reason, game.race)
        why = "A moderator has held the result of a player who beat you."
        recounts.schedule(_opponents_in(game), moderator, why)


def release(games: Iterable[Game], moderator: User, reason: str) -> None:
    held = [game for game in games if game.held]
    if not held:
        raise Forbidden("That result is not held.")
    why = "A moderator has released the held result of a player who beat you, so it counts."
    for game in held:
        with transaction.atomic():
            set_held(game, "")
            done = f"A moderator has released your result of {_when(game)}, and it now counts."
            audit.record(Kind.RELEASE, game.user, moderator, done, reason, game.race)
            recounts.schedule(_opponents_in(game), moderator, why)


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
    why = "A player who beat you has been banned for cheating, so their wins no longer count."
    recounts.schedule(victims, moderator, why, cheat=cheat)


def _when(game: Game) -> str:
    return f"{game.race.created_at:%-d %B, %H:%M} UTC"
