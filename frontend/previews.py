"""What a chat app shows for a pasted link."""

from games import clock
from games.engine.views import Json

_NAMES_SHOWN = 3


def preview(race: Json) -> dict[str, str]:
    game = race["deal"]["variant"].title()
    players = sorted(race["players"], key=lambda player: player["place"] or 0)
    names = [_name(player) for player in players]
    who = " vs ".join(names[:_NAMES_SHOWN]) or "Open seats"
    if len(names) > _NAMES_SHOWN:
        who += f" and {len(names) - _NAMES_SHOWN} more"
    description = {
        "waiting": f"Join a race at {game} solitaire. Same cards for all, and no sign-up.",
        "cancelled": "This race was called off.",
        "finished": " ".join(map(_result, players[:_NAMES_SHOWN])),
    }.get(race["status"], "Racing now. Watch live.")
    return {"title": f"{who} · {game} race", "description": description}


def _name(player: Json) -> str:
    return f"{player['user']['name']}{' (bot)' if player['user']['bot'] else ''}"


def _result(player: Json) -> str:
    time = clock.stopwatch(player["best_ms"])
    feat = f"won in {time}" if player["status"] == "won" else f"{player['best']} of 52 cards"
    return f"{player['place']}. {_name(player)}, {feat}."
