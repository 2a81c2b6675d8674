"""What a replay holds. Its fields are listed here alone, so that none the API gains is signed."""

from collections.abc import Iterable

import orjson

from games import clock
from games.accounts.namesakes import disambiguate_names
from games.engine.replay.document import FORMAT
from games.engine.views import Json
from games.models import Game, Race, SigningKey
from games.races.kinds import policy_of
from games.races.seats import timed_moves
from games.races.selectors import rare_terms

_MODE_TERMS = ("practice", "ghost", "daily")  # the format has these in every replay
_USER_FIELDS = ("id", "name", "guest", "bot")


def key_set() -> Json:
    return {"keys": list(SigningKey.objects.order_by("created_at").values_list("jwk", flat=True))}


def unsigned_replay(race: Race) -> Json:
    """A finished race's replay. It is built from rows that never change."""
    return {
        "format": FORMAT,
        "race": race.id,
        "variant": race.deal.variant,
        "seed": race.deal.seed,
        "commitment": race.deal.commitment,
        **replay_terms(race),
        "players": [
            {
                "user": _replay_user(game.user_at_finish),
                "status": game.status,
                "place": game.place,
                "best": game.best,
                "best_ms": game.best_ms,
                # A game at a time: any one call on a large race's moves would stop the worker.
                "moves": orjson.Fragment(orjson.dumps(timed_moves(game.pk))),
            }
            for game in race.roster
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
        **dict.fromkeys(_MODE_TERMS),
        **policy_of(race).replay_terms(race),
        "rated": race.rated,
        "starts_at": race.starts_at and clock.timestamp(race.starts_at),
        "ended_ms": race.ended_ms,
        **rare_terms(race),
    }


def names_are_current(unsigned: Json, games: Iterable[Game]) -> bool:
    """Return False if a name was removed since the replay was built: it must not live on in it."""
    users = [_replay_user(game.user_at_finish) for game in games]
    return [player["user"] for player in unsigned["players"]] in (users, disambiguate_names(users))


def _replay_user(user_at_finish: Json) -> Json:
    return {name: value for name, value in user_at_finish.items() if name in _USER_FIELDS}
