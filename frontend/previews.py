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
        "finished": " ".join(map(_result, players[:_NAMES_SHOWN])) + _caveats(race),
    }.get(race["status"], "Racing now. Watch live.")
    return {"title": f"{who} · {game} race", "description": description}


def challenge_preview(ghost: Json) -> dict[str, str]:
    return {
        "title": f"Can you beat {_name(ghost)}?",
        "description": f"Their result: {feat(ghost)}.{_caveats(ghost)} "
        "Race them on the same cards: no sign-up.",
    }


def series_preview(series: Json) -> dict[str, str]:
    invitation = "Join a series of solitaire races: a new deal each round, and no sign-up."
    return {
        "title": series["name"] or "A series",
        "description": invitation if series["status"] == "running" else "The final standings.",
    }


def feat(result: Json) -> str:
    time = clock.stopwatch(result["best_ms"])
    return f"won in {time}" if result["status"] == "won" else f"{result['best']} of 52 cards"


def _caveats(result: Json) -> str:
    labels = ", ".join(caveat["label"] for caveat in result["caveats"])
    return f" ({labels.capitalize()}.)" if labels else ""


def _name(player: Json) -> str:
    return f"{player['user']['name']}{' (bot)' if player['user']['bot'] else ''}"


def _result(player: Json) -> str:
    return f"{player['place']}. {_name(player)}, {feat(player)}."
