from api.live.events.registry import Description, Subject, register, server_messages
from games.competitions.clubs.selectors import club_summary, get_club, get_visible_club, readers_of

register(
    Subject(
        "club",
        lambda key: club_summary(get_club(key), ""),
        is_topic=True,
        check_watcher=get_visible_club,
        readers=lambda key: readers_of(get_club(key)),
    )
)
server_messages.append(
    Description(
        "club",
        "Sent when a watched club, its roster or what it has planned changes.",
        "Club",
    )
)
