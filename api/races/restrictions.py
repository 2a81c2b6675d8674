"""Telling, with no query after the first, whether a race needs its viewers checked."""

from functools import lru_cache

from games.races.kinds import restricting_race_id
from games.races.selectors import get_race


@lru_cache(maxsize=8192)
def is_restricted(race_id: str) -> bool:
    """Return whether only some may see the race. That is settled when the race is made."""
    return restricting_race_id(get_race(race_id)) is not None
