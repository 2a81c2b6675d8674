"""Holding and releasing results, with the ratings and tables that follow from them."""

from collections.abc import Iterable

from games.errors import Forbidden
from games.infra.db import writing
from games.models import Game, Rating, Sanction, User
from games.modes.daily.results import relist
from games.races.locking import lock_race
from games.ratings import services as ratings

from . import audit

Kind = Sanction.Kind


def hold(game: Game, moderator: User, reason: str) -> None:
    if game.place is None or game.held or game.user.bot:
        raise Forbidden("Only a person's finished result can be held, and only once.")
    done = f"A moderator has held your result of {_when(game)} out of ratings and tables."
    with writing():
        _set_held(game, Game.Held.MODERATOR)
        audit.record(Kind.HOLD, game.user, moderator, done, reason, game.race)
    why = "A moderator has held the result of a player who beat you."
    rate_again(_opponents_in([game]), moderator, why)


def release(games: Iterable[Game], moderator: User, reason: str) -> None:
    held = [game for game in games if game.held]
    if not held:
        raise Forbidden("That result is not held.")
    for game in held:
        with writing():
            _set_held(game, "")
            done = f"A moderator has released your result of {_when(game)}, and it now counts."
            audit.record(Kind.RELEASE, game.user, moderator, done, reason, game.race)
    why = "A moderator has released the held result of a player who beat you, so it counts."
    rate_again(_opponents_in(held), moderator, why)


def _opponents_in(games: list[Game]) -> set[str]:
    """Whom they beat in rated races. A held loss changes no rating."""
    wins = [game for game in games if game.race.rated and game.place == 1]
    others = Game.objects.filter(race__in=[game.race_id for game in wins])
    return set(others.values_list("user", flat=True)) - {game.user_id for game in wins}


def void_wins(cheat: User) -> set[str]:
    """Hold all that they won or may yet win, and not their losses. Returns whom they beat."""
    games = cheat.games.filter(race__sealed=True, held="").exclude(place__gt=1)
    wins = list(games.exclude(status=Game.Status.WAITING, race__starts_at=None).order_by("race"))
    for game in wins:
        _set_held(game, Game.Held.MODERATOR)
    counted = cheat.games.filter(rating_after__isnull=False, place=1).values("race")
    return set(
        Game.objects.filter(race__in=counted).exclude(user=cheat).values_list("user", flat=True)
    )


def rate_again(opponent_ids: set[str], moderator: User | None, why: str) -> None:
    """Work the ratings out from the results that now count, and tell these players of theirs."""
    if not opponent_ids:
        return
    rated = Rating.objects.filter(pk__in=opponent_ids).values_list("pk", "shown")
    before = dict(rated.all())
    ratings.rebuild()
    after = dict(rated.all())
    for opponent in User.objects.filter(pk__in=opponent_ids, is_active=True):
        was, now = before.get(opponent.id), after.get(opponent.id)
        if was != now:
            outcome = f"Your rating is now {now}." if now else "No rated race of yours counts now."
            audit.record(Kind.REFUND, opponent, moderator, f"{why} {outcome}")


def _when(game: Game) -> str:
    return f"{game.race.created_at:%-d %B, %H:%M} UTC"


def _set_held(game: Game, held: str) -> None:
    with lock_race(game.race_id) as race:
        own = Game.objects.filter(pk=game.pk)
        own.update(held=held)
        relist(own)
        race.touch()
