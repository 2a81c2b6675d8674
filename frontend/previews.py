"""What a chat app shows for a pasted link."""

from datetime import datetime

from django.utils.dateformat import format as format_date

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
    if race["status"] == "waiting":
        description += _starts(race)
    return {"title": f"{who} · {game} race", "description": description}


def ghost_preview(ghost: Json) -> dict[str, str]:
    return {
        "title": f"Can you beat {_name(ghost)}?",
        "description": f"Their result: {feat(ghost)}.{_caveats(ghost)} "
        "Race them on the same cards: no sign-up.",
    }


def series_preview(series: Json) -> dict[str, str]:
    invitation = "Join a series of solitaire races: a new deal each round, and no sign-up."
    if len(series["races"]) == 1 and series["schedule"][0]["status"] == "waiting":
        invitation += _starts(series)
    return {
        "title": series["name"] or "A series",
        "description": invitation if series["status"] == "running" else "The final standings.",
    }


def contest_preview(contest: Json, host_name: str) -> dict[str, str]:
    entries = sorted(contest["entries"], key=lambda entry: entry["place"] or 0)
    if contest["status"] == "open":
        deadline = _in_utc(contest["closes_at"])
        description = f"Play the same solitaire deal when you like, by {deadline}. No sign-up."
    else:
        description = " ".join(map(_result, entries[:_NAMES_SHOWN])) or "Nobody played."
    return {"title": contest["name"] or f"{host_name}’s contest", "description": description}


def feat(result: Json) -> str:
    time = clock.stopwatch(result["best_ms"])
    return f"won in {time}" if result["status"] == "won" else f"{result['best']} of 52 cards"


def _starts(view: Json) -> str:
    return f" It starts {_in_utc(view['scheduled_at'])}." if view["scheduled_at"] else ""


def _in_utc(timestamp: str) -> str:
    """A chat app fetches one preview for all its readers, whatever their zones."""
    return format_date(datetime.fromisoformat(timestamp), "D j M, H:i") + " UTC"


def _caveats(result: Json) -> str:
    labels = ", ".join(caveat["label"] for caveat in result["caveats"])
    return f" ({labels.capitalize()}.)" if labels else ""


def _name(player: Json) -> str:
    return f"{player['user']['name']}{' (bot)' if player['user']['bot'] else ''}"


def _result(player: Json) -> str:
    return f"{player['place']}. {_name(player)}, {feat(player)}."
