from collections import defaultdict

from games import clock
from games.engine.replay.document import FORMAT
from games.engine.views import Json
from games.errors import Cancelled, NotFinished
from games.models import Move, Race, SigningKey


def finished(race: Race) -> Race:
    """The race, if all about it may now be told."""
    if race.status == Race.Status.CANCELLED:
        raise Cancelled
    if race.status != Race.Status.FINISHED:
        raise NotFinished
    return race


def key_set() -> Json:
    return {"keys": list(SigningKey.objects.order_by("created_at").values_list("jwk", flat=True))}


def unsigned_replay(race: Race) -> Json:
    """A finished race's replay. It is built from rows that never change."""
    assert race.starts_at is not None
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
        "sealed": race.sealed,
        "open_boards": race.open_boards,
        "practice": race.practice,
        "rated": race.rated,
        "undo": race.undo,
        "time_limit_s": race.time_limit_s,
        "grace_s": race.grace_s,
        "starts_at": clock.timestamp(race.starts_at),
        "ended_ms": race.ended_ms,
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
