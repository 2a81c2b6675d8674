"""Checks that a race or game has finished before it is shown, copied or raced against."""

from django.utils.translation import gettext

from games.errors import Cancelled, Invalid, NotFinished
from games.infra.lookup import is_id
from games.models import Game, Race

from .kinds import policy_of


def require_finished(race: Race) -> Race:
    """Return the race, or refuse unless it has finished and its deal is revealed."""
    if race.status == Race.Status.CANCELLED:
        raise Cancelled
    if race.status != Race.Status.FINISHED:
        raise NotFinished
    if race.deal.sealed:
        raise NotFinished(policy_of(race).still_sealed_error)
    return race


def finished_game(race: Race, user_id: str, field: str) -> Game:
    """Return a user's game in a finished race, or raise `Invalid` for `field` if there is none."""
    games = require_finished(race).games.select_related("user")
    if game := is_id(user_id) and games.filter(user=user_id).first():
        return game
    raise Invalid({field: [gettext("That user did not play in that race.")]})
