"""Win rates with their 95% intervals, and the house bots' results on the same deals."""

import json
from collections.abc import Sequence
from importlib.resources import files
from math import sqrt
from statistics import NormalDist
from typing import Any

PUBLISHED_DEALS = 2000
_Z = NormalDist().inv_cdf(0.975)


def house_wins(deals: int) -> dict[int, list[bool]]:
    """Return, by level, whether the house bot won each of the first deals of Duchess."""
    stored = json.loads(files(__package__).joinpath("house.json").read_bytes())
    return {int(level): [each == "1" for each in won[:deals]] for level, won in stored.items()}


def win_rate(won: Sequence[bool]) -> dict[str, Any]:
    """Return the rate with Wilson's score interval."""
    deals, wins = len(won), sum(won)
    centre = (wins + _Z**2 / 2) / (deals + _Z**2)
    reach = _Z * sqrt(wins * (deals - wins) / deals + _Z**2 / 4) / (deals + _Z**2)
    low, high = (centre - reach if wins else 0.0), (centre + reach if wins < deals else 1.0)
    return {"deals": deals, "wins": wins, "win_rate": wins / deals, "interval": [low, high]}


def difference(first: Sequence[bool], second: Sequence[bool]) -> dict[str, Any]:
    """Return how much more often the first won the same deals, with Bonett and Price's interval.

    Only the deals that one of them won count, so it is narrower than two separate intervals.
    """
    pairs = list(zip(first, second, strict=True))
    only_first, only_second = pairs.count((True, False)), pairs.count((False, True))
    gain, loss = ((count + 1) / (len(pairs) + 2) for count in (only_first, only_second))
    reach = _Z * sqrt((gain + loss - (gain - loss) ** 2) / (len(pairs) + 2))
    return {
        "only_first": only_first,
        "only_second": only_second,
        "difference": (only_first - only_second) / len(pairs),
        "interval": [max(-1.0, gain - loss - reach), min(1.0, gain - loss + reach)],
    }
