from api.live.events.registry import Description, Subject, register, server_messages
from games.competitions.clubs.selectors import readers_of
from games.competitions.seasons.selectors import get_season, get_visible_season, season_view

register(
    Subject(
        "season",
        lambda key: season_view(get_season(key), ""),
        is_topic=True,
        check_watcher=get_visible_season,
        readers=lambda key: readers_of(get_season(key).club),
    )
)
server_messages.append(
    Description(
        "season", "Sent when a watched season's nights or table may have changed.", "Season"
    )
)
