"""A rating over time, as the numbers that a template needs to draw it."""

from collections.abc import Sequence

from games.engine.views import Json

_GRID = 50  # rating points


def rating_chart(steps: Sequence[Json]) -> Json | None:
    """`steps` are latest first. Points are in a box of 100 by 100, one step for each race."""
    if not steps:
        return None
    ratings = [steps[-1]["before"], *(step["after"] for step in reversed(steps))]
    low, high = (min(ratings) - 1) // _GRID * _GRID, (max(ratings) // _GRID + 1) * _GRID
    points = " ".join(
        f"{100 * index / len(steps):.1f},{100 * (high - rating) / (high - low):.1f}"
        for index, rating in enumerate(ratings)
    )
    return {"points": points, "low": low, "high": high, "first": steps[-1], "last": steps[0]}
