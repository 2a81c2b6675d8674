from collections import defaultdict

from games.engine.replay.document import FORMAT
from games.engine.views import Json
from games.errors import Cancelled, Invalid, NotFinished
from games.infra.lookup import is_id
from games.models import Game, Move, Race, SigningKey
from games.races.selectors import terms_view


def finished(race: Race) -> Race:
    """The race, if all about it may now be told."""
    if race.status == Race.Status.CANCELLED:
        raise Cancelled
    if race.status != Race.Status.FINISHED:
        raise NotFinished
    if race.deal.sealed:
        raise NotFinished("Others may still play this daily deal. It opens at 00:16 UTC.")
    return race


def finished_game(race: Race, user_id: str, field: str) -> Game:
    """A game that may be copied or raced against. `field` is where the request named it."""
    games = finished(race).games.select_related("user")
    if game := is_id(user_id) and games.filter(user=user_id).first():
        return game
    raise Invalid({field: ["That user did not play in that race."]})


def key_set() -> Json:
    return {"keys": list(SigningKey.objects.order_by("created_at").values_list("jwk", flat=True))}


def unsigned_replay(race: Race) -> Json:
    """A finished race's replay. It is built from rows that never change."""
    moves = defaultdict(list)
    log = Move.objects.filter(game__race=race).exclude(move=Move.CLOSING).order_by("game", "seq")
    for game_id, move, ms in log.values_list("game", "move", "ms").iterator():
        moves[game_id].append((move, ms))
    return {
        "format": FORMAT,
        "race": race.id,
        "variant": race.deal.variant,
        "seed": race.deal.seed,
        "commitment": race.deal.commitment,
        **terms_view(race),
        "players": [
            {
                "user": game.user_at_finish,
                "status": game.status,
                "place": game.place,
                "best": game.best,
                "best_ms": game.best_ms,
                "moves": moves[game.pk],
            }
            for game in race.games.all()
        ],
    }
