"""Link previews: the title and description that a chat app shows for a pasted link."""

from datetime import datetime

from django.utils.dateformat import format as format_date

from games import clock
from games.engine.views import Json

NAMES_SHOWN = 3


def preview(race: Json) -> dict[str, str]:
    game = race["deal"]["variant"].title()
    players = sorted(race["players"], key=lambda player: player["place"] or 0)
    names = [player_name(player) for player in players]
    who = " vs ".join(names[:NAMES_SHOWN]) or "Open seats"
    if len(names) > NAMES_SHOWN:
        who += f" and {len(names) - NAMES_SHOWN} more"
    description = {
        "waiting": f"Join a race at {game} solitaire. Same cards for all, and no sign-up.",
        "cancelled": "This race was called off.",
        "finished": " ".join(map(result_sentence, players[:NAMES_SHOWN]))
        + caveats_in_brackets(race),
    }.get(race["status"], "Racing now. Watch live.")
    if race["status"] == "waiting":
        description += start_sentence(race)
    return {"title": f"{who} · {game} race", "description": description}


def result_summary(result: Json) -> str:
    time = clock.stopwatch(result["best_ms"])
    return f"won in {time}" if result["status"] == "won" else f"{result['best']} of 52 cards"


def start_sentence(view: Json) -> str:
    return f" It starts {format_in_utc(view['scheduled_at'])}." if view["scheduled_at"] else ""


def format_in_utc(timestamp: str) -> str:
    """Format a timestamp in UTC, since one preview is shown to readers in every time zone."""
    return format_date(datetime.fromisoformat(timestamp), "D j M, H:i") + " UTC"


def caveats_in_brackets(result: Json) -> str:
    labels = ", ".join(caveat["label"] for caveat in result["caveats"])
    return f" ({labels.capitalize()}.)" if labels else ""


def player_name(player: Json) -> str:
    return f"{player['user']['name']}{' (bot)' if player['user']['bot'] else ''}"


def result_sentence(player: Json) -> str:
    return f"{player['place']}. {player_name(player)}, {result_summary(player)}."
