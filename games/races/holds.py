"""Holds, which keep results played at an impossible pace out of ratings and tables."""

from games.models import Game, Race

from . import pace
from .seats import opening_state, timed_moves


def hold_if_impossible(race: Race, game: Game) -> None:
    """Flag an ended game, without saving it, if no person could have played it so fast.

    The flag, `held`, keeps the game out of ratings. Only games on sealed (secret) deals are
    checked, because a known deal can be rehearsed.
    """
    if not race.sealed or game.held or game.user.bot:
        return
    moves = timed_moves(game.pk)
    if pace.may_be_impossible(moves) and pace.measure(opening_state(race), moves).is_impossible:
        game.held = Game.Held.PACE


def pace_of(race: Race, game: Game) -> pace.Pace:
    return pace.measure(opening_state(race), timed_moves(game.pk))
