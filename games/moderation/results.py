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
    done = "A moderator has held one of your results out of ratings and tables."
    with writing():
        _set_held(game, Game.Held.MODERATOR)
        audit.record(Kind.HOLD, game.user, moderator, done, reason, game.race)
    if game.race.rated:
        ratings.rebuild()


def release(games: Iterable[Game], moderator: User, reason: str) -> None:
    held = [game for game in games if game.held]
    if not held:
        raise Forbidden("That result is not held.")
    for game in held:
        with writing():
            _set_held(game, "")
            done = "A moderator has released one of your results, and it now counts."
            audit.record(Kind.RELEASE, game.user, moderator, done, reason, game.race)
    if any(game.race.rated for game in held):
        ratings.rebuild()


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


def refund(victim_ids: set[str], moderator: User | None) -> None:
    """Work the ratings out without the held results, and tell those who gain by it."""
    before = dict(Rating.objects.filter(pk__in=victim_ids).values_list("pk", "shown"))
    ratings.rebuild()
    after = dict(Rating.objects.filter(pk__in=victim_ids).values_list("pk", "shown"))
    for victim in User.objects.filter(pk__in=before, is_active=True):
        was, now = before[victim.id], after.get(victim.id)
        outcome = f"Your rating was {was}, and is now {now}." if now else "You start afresh."
        done = "A player who beat you has been banned for cheating, so that race no longer counts."
        audit.record(Kind.REFUND, victim, moderator, f"{done} {outcome}")


def _set_held(game: Game, held: str) -> None:
    with lock_race(game.race_id) as race:
        own = Game.objects.filter(pk=game.pk)
        own.update(held=held)
        relist(own)
        race.touch()
