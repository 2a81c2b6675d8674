"""The bar chart of a game's move times on the case page."""

import math
from statistics import median

from games.engine.views import Json
from games.models import Game
from games.races.holds import pace_of
from games.races.pace import REACTION_MS
from games.races.seats import timed_moves

_MIN_MS, _MAX_MS, _MAX_BARS = 10, 30_000, 600
_LEFT, _WIDTH, _HEIGHT = 50, 750, 200
_LINES = {REACTION_MS: "0.2 s", 1000: "1 s", 10_000: "10 s"}


def timing_chart(game: Game) -> Json:
    """Return the bars and statistics for a chart of how long each of a game's moves took.

    The moves themselves are left out, as they would reveal a deal that is still secret.
    """
    pace, times = pace_of(game.race, game), [ms for _, ms in timed_moves(game.pk)][:_MAX_BARS]
    step = _WIDTH / len(times)
    bars = [
        {
            "seq": seq,
            "ms": ms - before,
            "is_reaction": seq in pace.reactions,
            "x": f"{_LEFT + (seq - 1) * step:.1f}",
            "y": _top_of(ms - before),
            "height": _HEIGHT - _top_of(ms - before),
        }
        for seq, (before, ms) in enumerate(zip([0, *times], times, strict=False), start=1)
    ]
    reactions = list(pace.reactions.values())
    return {
        "bars": bars,
        "bar_width": f"{min(0.8 * step, 12):.1f}",
        "lines": [{"y": _top_of(ms), "label": label} for ms, label in _LINES.items()],
        "reactions": len(reactions),
        "quick": sum(ms < REACTION_MS for ms in reactions),
        "median_ms": round(median(reactions)) if reactions else None,
        "unevenness": pace.unevenness,
    }


def _top_of(ms: int) -> int:
    """Return the y coordinate of a duration, on a logarithmic scale."""
    share = math.log(min(max(ms, _MIN_MS), _MAX_MS) / _MIN_MS, _MAX_MS / _MIN_MS)
    return round((_HEIGHT - 16) * (1 - share))
