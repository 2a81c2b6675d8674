"""The rating chart on a profile page."""

from collections.abc import Sequence

from games.engine.views import Json

_GRID = 50  # The axis limits are multiples of this many rating points.


def rating_chart(steps: Sequence[Json]) -> Json | None:
    """Return SVG points, in a 100 by 100 box, for rating changes that are listed latest first."""
    if not steps:
        return None
    ratings = [steps[-1]["before"], *(step["after"] for step in reversed(steps))]
    low, high = (min(ratings) - 1) // _GRID * _GRID, (max(ratings) // _GRID + 1) * _GRID
    points = " ".join(
        f"{100 * index / len(steps):.1f},{100 * (high - rating) / (high - low):.1f}"
        for index, rating in enumerate(ratings)
    )
    return {"points": points, "low": low, "high": high, "first": steps[-1], "last": steps[0]}
