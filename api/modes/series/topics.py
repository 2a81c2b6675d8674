from api.live.events.registry import Description, Subject, register, server_messages
from games.modes.series.selectors import get_series, readers_of, require_visible_series, series_view

register(
    Subject(
        "series",
        lambda key: series_view(get_series(key), ""),
        is_topic=True,
        check_watcher=require_visible_series,
        readers=readers_of,
    )
)
server_messages.append(
    Description("series", "Sent when a series that you are in or watching changes.", "Series")
)
