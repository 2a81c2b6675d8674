"""A series' standings as CSV that spreadsheets open with every name intact."""

import csv
import io
import re
import unicodedata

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
    """Return a series view's standings as CSV, with a byte order mark so Excel reads UTF-8."""
    rounds = [
        (gettext("Round %(number)s (void)") if each["void"] else gettext("Round %(number)s")) % each
        for each in series["schedule"]
    ]
    text = io.StringIO()
    # The name goes first and in quotes. Where the list separator is a semicolon, Excel honours
    # quotes only at the start of a line, and would begin a new cell inside any later name.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(
        [
            gettext("Name"),
            gettext("Place"),
            gettext("Points"),
            gettext("Cards"),
            *rounds,
            gettext("Kind"),
        ]
    )
    for row in series["standings"]:
        user = row["user"]
        scored = [row["results"].get(race_id, {}).get("points", "") for race_id in series["races"]]
        kind = (
            gettext("bot")
            if user["bot"]
            else gettext("guest")
            if user["guest"]
            else gettext("account")
        )
        writer.writerow(
            [
                as_text(display_name(user["name"])),
                row["place"],
                row["points"],
                row["cards"],
                *scored,
                kind,
            ]
        )
    return text.getvalue().encode("utf-8-sig")


def as_text(name: str) -> str:
    """Prefix a name with an apostrophe if a spreadsheet would read it as anything but text."""
    seen = "".join(char for char in unicodedata.normalize("NFKC", name) if not is_invisible(char))
    return f"'{name}" if _NOT_KEPT_AS_TEXT.fullmatch(seen.strip()) else name
