"""The progress page's bar charts, as whole numbers in an SVG box of 320 by 150."""

from collections.abc import Callable, Sequence
from datetime import date

from django.utils.formats import date_format, number_format
from django.utils.translation import gettext, pgettext

from games import clock
from games.engine.views import Json

_WEEKS = 6
_WIDTH, _FLOOR, _HEIGHT = 320, 128, 108
_Series = tuple[str, list[float | None]]


def weekly_charts(weeks: Sequence[Json]) -> list[Json]:
    """Return a chart of each figure that the latest weeks have."""
    weeks = weeks[-_WEEKS:]
    days = [date.fromisoformat(week["start"]) for week in weeks]
    bands = {
        "easy": pgettext("a deal", "easy"),
        "medium": pgettext("a deal", "medium"),
        "hard": pgettext("a deal", "hard"),
    }
    by_difficulty = [
        (label, [_clear_rate(week["by_difficulty"][band]) for week in weeks])
        for band, label in bands.items()
    ]
    times = [week["median_ms"] for week in weeks]
    points = [week["points_per_game"] for week in weeks]
    charts = [
        _chart(gettext("Deals cleared, in %"), days, [("", [*map(_clear_rate, weeks)])], top=100),
        _chart(gettext("Cleared by difficulty, in %"), days, by_difficulty, top=100),
        _chart(gettext("Median time to clear"), days, [("", times)], _as_time),
        _chart(gettext("Points of win chance lost per game"), days, [("", points)]),
    ]
    return [chart for chart in charts if chart["bars"]]


def _clear_rate(count: Json) -> float | None:
    return 100 * count["cleared"] / count["games"] if count["games"] else None


def _as_time(ms: float) -> str:
    return clock.stopwatch(round(ms))


def _as_number(value: float) -> str:
    return number_format(round(value))


def _chart(
    title: str,
    days: list[date],
    series: list[_Series],
    write: Callable[[float], str] = _as_number,
    top: float = 0,
) -> Json:
    top = top or max((value or 0 for _, values in series for value in values), default=0) or 1
    pitch = _WIDTH // max(len(days), 3)
    width = min(pitch * 9 // 10 // len(series), 44)
    left = (_WIDTH - pitch * len(days)) // 2
    middles = [left + pitch * index + pitch // 2 for index in range(len(days))]
    bars = []
    for number, (label, values) in enumerate(series):
        for day, middle, value in zip(days, middles, values, strict=True):
            if value is not None:
                x = middle - width * len(series) // 2 + width * number
                height = max(round(_HEIGHT * value / top), 2)
                box = {"x": x + 1, "y": _FLOOR - height, "width": width - 2, "height": height}
                words = {"day": day, "label": label, "text": write(value)}
                bars.append({"series": number, "middle": x + width // 2, **box, **words})
    return {
        "title": title,
        "bars": sorted(bars, key=lambda bar: bar["x"]),
        "ticks": [
            (middle, date_format(day, pgettext("a date format, as in 5 Jan", "j M")))
            for middle, day in zip(middles, days, strict=True)
        ],
        "legend": [label for label, _ in series if label],
    }
