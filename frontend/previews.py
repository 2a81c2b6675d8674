"""Link previews: the title and description that a chat app shows for a pasted link."""

from django.utils.text import capfirst
from django.utils.translation import gettext, ngettext

from games import clock
from games.engine.views import Json
from games.words.cards import variant_name
from games.words.caveats import describe_caveats
from games.words.dates import format_in_utc
from games.words.names import display_name

NAMES_SHOWN = 3


def preview(race: Json) -> dict[str, str]:
    game = {"game": variant_name(race["deal"]["variant"])}
    players = sorted(race["players"], key=lambda player: player["place"] or 0)
    if race["status"] == "waiting":
        description = (
            gettext("Join a race at %(game)s solitaire. Same cards for all, and no sign-up.") % game
        )
        description += start_sentence(race)
    elif race["status"] == "finished":
        description = " ".join(map(result_sentence, players[:NAMES_SHOWN]))
        description += caveats_in_brackets(describe_caveats(race["caveats"]))
    elif race["status"] == "cancelled":
        description = gettext("This race was called off.")
    else:
        description = gettext("Racing now. Watch live.")
    title = gettext("%(game)s race") % game
    return {"title": f"{_line_up(players)} · {title}", "description": description}


def _line_up(players: list[Json]) -> str:
    # Translators: This stands between the names of a race's players.
    versus = gettext("vs")
    names = f" {versus} ".join(map(player_name, players[:NAMES_SHOWN]))
    if (count := len(players) - NAMES_SHOWN) > 0:
        phrase = ngettext("%(names)s and %(count)s more", "%(names)s and %(count)s more", count)
        return phrase % {"names": names, "count": count}
    return names or gettext("Open seats")


def result_summary(result: Json) -> str:
    if result["status"] == "won":
        return gettext("won in %(time)s") % {"time": clock.stopwatch(result["best_ms"])}
    return gettext("%(best)s of 52 cards") % result


def start_sentence(view: Json) -> str:
    if not view["scheduled_at"]:
        return ""
    return " " + gettext("It starts %(time)s.") % {"time": format_in_utc(view["scheduled_at"])}


def caveats_in_brackets(caveats: list[Json]) -> str:
    labels = ", ".join(caveat["label"] for caveat in caveats)
    return f" ({capfirst(labels)}.)" if labels else ""


def player_name(player: Json) -> str:
    name = display_name(player["user"]["name"])
    return gettext("%(name)s (bot)") % {"name": name} if player["user"]["bot"] else name


def result_sentence(player: Json) -> str:
    return f"{player['place']}. {player_name(player)}, {result_summary(player)}."
