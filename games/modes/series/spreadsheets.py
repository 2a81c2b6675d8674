"""Standings as CSV that spreadsheets open with every name intact."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Sequence

from django.utils.translation import gettext

from games.engine.views import Json
from games.models.users import is_invisible
from games.words.names import display_name

_MONTH = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
    # A spreadsheet also reads the months and truth values of its own language.
    "|ene(?:ro)?|febrero|marzo|abr(?:il)?|mayo|junio|julio|ago(?:sto)?|septiembre|octubre|noviembre"
    "|dic(?:iembre)?|januar|februar|märz?|mrz|mai|juni|juli|okt(?:ober)?|dez(?:ember)?|janv(?:ier)?"
    "|févr(?:ier)?|mars|avr(?:il)?|juin|juil(?:let)?|août|septembre|octobre|novembre|déc(?:embre)?"
)
_FORMULA = r"[=+\-@'].*"  # a leading apostrophe would be read as the escape character
_CONSTANT = r"true|false|verdadero|falso|wahr|falsch|vrai|faux|#[a-z/0]+[!?]?"
_NUMBER_OR_DATE = rf"(?=.*\d)(?:[\d\s.,:/()%$€£¥+\-]|(?<=\d)(?:[etz]|\s?[ap]m?)|{_MONTH})+"
_NOT_KEPT_AS_TEXT = re.compile(f"{_FORMULA}|{_CONSTANT}|{_NUMBER_OR_DATE}", re.IGNORECASE)


def standings_csv(series: Json) -> bytes:
    rounds = [
        (gettext("Round %(number)s (void)") if each["void"] else gettext("Round %(number)s")) % each
        for each in series["schedule"]
    ]
    return table_csv(
        series["standings"],
        rounds,
        lambda row: [row["results"].get(each, {}).get("points") for each in series["races"]],
    )


def table_csv(
    standings: Sequence[Json], headings: Sequence[str], cells: Callable[[Json], list[int | None]]
) -> bytes:
    """Return a table as CSV, with a byte order mark so that Excel reads UTF-8.

    `headings` and `cells` give the columns for its rounds or nights.
    """
    text = io.StringIO()
    # The name goes first and in quotes. Where the list separator is a semicolon, Excel honours
    # quotes only at the start of a line, and would begin a new cell inside any later name.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    totals = [gettext("Place"), gettext("Points"), gettext("Cards")]
    writer.writerow([gettext("Name"), *totals, *headings, gettext("Kind")])
    for row in standings:
        name = as_text(display_name(row["user"]["name"]))
        scored = ["" if each is None else each for each in cells(row)]
        writer.writerow(
            [name, row["place"], row["points"], row["cards"], *scored, _kind(row["user"])]
        )
    return text.getvalue().encode("utf-8-sig")


def _kind(user: Json) -> str:
    if user["bot"]:
        return gettext("bot")
    return gettext("guest") if user["guest"] else gettext("account")


def as_text(name: str) -> str:
    """Prefix a name with an apostrophe if a spreadsheet would read it as anything but text."""
    seen = "".join(char for char in unicodedata.normalize("NFKC", name) if not is_invisible(char))
    return f"'{name}" if _NOT_KEPT_AS_TEXT.fullmatch(seen.strip()) else name
