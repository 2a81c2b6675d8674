"""Names that differ only in ways that a reader would miss, by Unicode's table of confusables."""

import unicodedata
from functools import cache

from .users import is_invisible


def look_alike(one: str, other: str) -> bool:
    """As they are written, or in the same case."""
    return skeleton(one) == skeleton(other) or skeleton(one.lower()) == skeleton(other.lower())


def outline_of(name: str) -> str:
    """Coarser than `look_alike`, to find candidates by. A capital I is both an i and an l."""
    return skeleton(name).replace("i", "l")


def skeleton(text: str) -> str:
    """As in Unicode's TS 39, and then in lower case, with no spacing or invisible marks."""
    text = unicodedata.normalize("NFKD", text)
    for _ in ("as written", "in lower case"):
        text = "".join(_prototypes().get(char, char) for char in text).casefold()
    visible = "".join(char for char in text if not is_invisible(char))
    return " ".join(unicodedata.normalize("NFKD", visible).split())


@cache
def _prototypes() -> dict[str, str]:
    """The library lists each pair both ways round, so a prototype is the one with the others."""
    from confusable_homoglyphs.confusables import confusables_data as table

    def rank(text: str) -> tuple[int, bool, int, str]:
        return len(table[text]), text.isascii(), len(text), text

    return {
        text.strip("\u200e"): max(text, *(each["c"] for each in alike), key=rank).strip("\u200e")
        for text, alike in table.items()
    }
