"""A series' standings as CSV that spreadsheets open with every name intact."""

import csv
import io
import re
import unicodedata

from games.engine.views import Json
from games.models.users import is_invisible

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# What a spreadsheet would run, or turn into a number, date, time, truth value or error.
_NOT_KEPT_AS_TEXT = re.compile(
    rf"[=+\-@'].*|true|false|#[a-z/0]+[!?]?|(?=.*\d)(?:[\d\s.,:/()%$€£¥+\-e]|{_MONTH}|[ap]m?)+",
    re.IGNORECASE | re.DOTALL,
)


def standings_csv(series: Json) -> bytes:
    """From a series' view. The byte order mark tells Excel that the file is UTF-8."""
    rounds = [
        f"Round {each['number']}{' (void)' if each['void'] else ''}" for each in series["schedule"]
    ]
    text = io.StringIO()
    # The name goes first and in quotes. Where the list separator is a semicolon, Excel honours
    # quotes only at the start of a line, and would begin a new cell inside any later name.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["Name", "Place", "Points", "Cards", *rounds, "Kind"])
    for row in series["standings"]:
        user = row["user"]
        scored = [result["points"] if result else "" for result in row["results"]]
        kind = "bot" if user["bot"] else "guest" if user["guest"] else "account"
        writer.writerow(
            [as_text(user["name"]), row["place"], row["points"], row["cards"], *scored, kind]
        )
    return text.getvalue().encode("utf-8-sig")


def as_text(name: str) -> str:
    seen = "".join(char for char in unicodedata.normalize("NFKC", name) if not is_invisible(char))
    return f"'{name}" if _NOT_KEPT_AS_TEXT.fullmatch(seen.strip()) else name
