"""Statistical tests for flagging a player. `make bench ARGS=flags` measures their accuracy."""

from collections.abc import Sequence
from statistics import median
from typing import Protocol

GAMES_JUDGED = 20  # Only this many of a player's latest games are tested.
_MIN_GAMES = 5
_MIN_UNEVENNESS = 1.4  # Unevenness is the upper quartile of move times over the lower.
_MIN_CHOICES, _SUSPECT_AGREEMENT = 20, 0.8


class Screened(Protocol):
    @property
    def unevenness(self) -> float | None: ...
    @property
    def choices(self) -> int | None: ...
    @property
    def agreed(self) -> int | None: ...


def even_pace(games: Sequence[Screened]) -> str | None:
    """Describe the evidence if the player's move times are suspiciously even, or return None."""
    spreads = [game.unevenness for game in games if game.unevenness]
    if len(spreads) < _MIN_GAMES or median(spreads) >= _MIN_UNEVENNESS:
        return None
    return (
        f"In {len(spreads)} games, their slower moves took only {median(spreads):.2f} times as "
        "long as their quicker ones."
    )


def agreement(games: Sequence[Screened]) -> str | None:
    """Describe the evidence if the player finds the best move too often, or return None."""
    choices, agreed = (
        sum(game.choices or 0 for game in games),
        sum(game.agreed or 0 for game in games),
    )
    if len(games) < _MIN_GAMES or choices < _MIN_CHOICES or agreed < _SUSPECT_AGREEMENT * choices:
        return None
    return (
        f"In {len(games)} games, the obvious move was a poor one {choices} times, and they found "
        f"the review's best {agreed} times."
    )
