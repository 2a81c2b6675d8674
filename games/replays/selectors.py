"""Building a replay's content. Its fields are listed here, so new API fields are never signed."""

from collections.abc import Iterable

import orjson

from games import clock
from games.accounts.namesakes import disambiguate_names
from games.engine.replay.document import FORMAT
from games.engine.views import Json
from games.models import Game, Race, SigningKey
from games.races.kinds import policy_of
from games.races.seats import timed_moves
from games.races.selectors import optional_flags

_MODE_TERMS = ("practice", "ghost", "daily")  # Every replay has these keys, even if null.
_USER_FIELDS = ("id", "name", "guest", "bot")


def key_set() -> Json:
    return {"keys": list(SigningKey.objects.order_by("created_at").values_list("jwk", flat=True))}


def unsigned_replay(race: Race) -> Json:
    """Build a finished race's replay, without its signature."""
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
                # Serialize each game separately: one call for a large race would block the worker.
                "moves": orjson.Fragment(orjson.dumps(timed_moves(game.pk))),
            }
            for game in race.roster
        ],
    }


def replay_terms(race: Race) -> Json:
    """Return the race's rules and timing, as its replay records them."""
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
        **optional_flags(race),
    }


def names_are_current(unsigned: Json, games: Iterable[Game]) -> bool:
    """Return False if a player's name has been removed since the replay was built."""
    users = [_replay_user(game.user_at_finish) for game in games]
    return [player["user"] for player in unsigned["players"]] in (users, disambiguate_names(users))


def _replay_user(user_at_finish: Json) -> Json:
    return {name: value for name, value in user_at_finish.items() if name in _USER_FIELDS}
