from api.live.events.registry import Subject, register
from games.modes.series.selectors import get_series, series_view

register(Subject("series", lambda key: series_view(get_series(key), ""), is_topic=True))
