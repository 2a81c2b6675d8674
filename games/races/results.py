"""Finished races and games, for whatever would show, copy or race against them."""

from games.errors import Cancelled, Invalid, NotFinished
from games.infra.lookup import is_id
from games.models import Game, Race

from .kinds import policy_of


def require_finished(race: Race) -> Race:
    """The race, if all about it may now be told."""
    if race.status == Race.Status.CANCELLED:
        raise Cancelled
    if race.status != Race.Status.FINISHED:
        raise NotFinished
    if race.deal.sealed:
        raise NotFinished(policy_of(race).still_sealed_notice)
    return race


def finished_game(race: Race, user_id: str, field: str) -> Game:
    """A game that may be copied or raced against. `field` is where the request named it."""
    games = require_finished(race).games.select_related("user")
    if game := is_id(user_id) and games.filter(user=user_id).first():
        return game
    raise Invalid({field: ["That user did not play in that race."]})
