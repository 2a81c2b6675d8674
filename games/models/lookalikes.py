"""Names that differ only in ways that a reader would miss, by Unicode's table of confusables."""

import unicodedata
from functools import cache, lru_cache
from hashlib import sha256

from .users import handle_for, is_invisible


def look_alike(one: str, other: str) -> bool:
    """Say whether two names are the same name. This is the site's one comparison of names."""
    return not skeletons_of(one).isdisjoint(skeletons_of(other))


@lru_cache(maxsize=4096)
def skeletons_of(name: str) -> frozenset[str]:
    """Return how a name looks as it is written, and in lower case."""
    return frozenset({skeleton(name), skeleton(name.lower()), skeleton(handle_for(name))})


def digests_of(name: str) -> list[str]:
    """Return what can be stored to know a name again, without keeping the name."""
    return [sha256(look.encode()).hexdigest() for look in sorted(skeletons_of(name))]


def outlines_of(name: str) -> set[str]:
    """Return the outlines that a name which looks like this one may be stored with."""
    return {outline_of(each) for each in (name, name.lower(), handle_for(name))}


def outline_of(name: str) -> str:
    """Coarser than `look_alike`, to find candidates by. A capital I is both an i and an l."""
    return skeleton(name).replace("i\u0307", "i").replace("l\u0307", "l").replace("i", "l")


def skeleton(text: str) -> str:
    """As in Unicode's TS 39, and then in lower case, with no spacing or invisible marks."""
    # The table comes before NFKD, which turns U+03F2, the twin of c, into an ordinary sigma.
    text = unicodedata.normalize("NFKD", _as_prototypes(unicodedata.normalize("NFD", text)))
    text = _as_prototypes(_as_prototypes(text).casefold()).casefold()
    visible = "".join(char for char in text if not is_invisible(char))
    return " ".join(unicodedata.normalize("NFKD", visible).split())


def _as_prototypes(text: str) -> str:
    return "".join(_prototypes().get(char, char) for char in text)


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
