"""What a replay holds. Its fields are listed here alone, so that none the API gains is signed."""

from collections import defaultdict

from games import clock
from games.engine.replay.document import FORMAT
from games.engine.views import Json
from games.models import Move, Race, SigningKey

_USER_FIELDS = ("id", "name", "guest", "bot")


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
        **replay_terms(race),
        "players": [
            {
                "user": replay_user(game.user_at_finish),
                "status": game.status,
                "place": game.place,
                "best": game.best,
                "best_ms": game.best_ms,
                "moves": moves[game.pk],
            }
            for game in race.games.all()
        ],
    }


def replay_terms(race: Race) -> Json:
    """How the race was run, as its replay says it."""
    return {
        "time_limit_s": race.time_limit_s,
        "grace_s": race.grace_s,
        "undo": race.undo,
        "sealed": race.sealed,
        "open_boards": race.open_boards,
        "practice": race.practice,
        "ghost": race.ghost,
        "daily": race.day and race.day.isoformat(),
        "rated": race.rated,
        "starts_at": race.starts_at and clock.timestamp(race.starts_at),
        "ended_ms": race.ended_ms,
        **({"hinted": True} if race.hinted else {}),  # absent from earlier replays
    }


def replay_user(user_at_finish: Json) -> Json:
    return {name: value for name, value in user_at_finish.items() if name in _USER_FIELDS}
