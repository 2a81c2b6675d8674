from api.live.events.registry import Description, Subject, register, server_messages
from games.competitions.clubs.selectors import readers_of
from games.competitions.tournaments import selectors

register(
    Subject(
        "tournament",
        lambda key: selectors.tournament_view(selectors.get_tournament(key), "", is_brief=True),
        is_topic=True,
        check_watcher=selectors.get_visible_tournament,
        readers=lambda key: readers_of(selectors.get_tournament(key).club),
    )
)
server_messages.append(
    Description(
        "tournament",
        f"Sent when a watched tournament changes. An arena's has its first "
        f"{selectors.BRIEF_STANDINGS} standings and latest {selectors.BRIEF_MATCHES} matches.",
        "Tournament",
    )
)
