"""Detecting names that look alike, using Unicode's table of confusable characters."""

import unicodedata
from functools import cache, lru_cache
from hashlib import sha256

from .users import handle_for, is_invisible


def look_alike(one: str, other: str) -> bool:
    """Return whether two names look the same. Use this for every comparison of names."""
    return not skeletons_of(one).isdisjoint(skeletons_of(other))


@lru_cache(maxsize=4096)
def skeletons_of(name: str) -> frozenset[str]:
    """Return the forms in which a name is compared with others to detect lookalikes.

    They are the `skeleton` of the name as written, in lower case, and as normalized for sign-in.
    """
    return frozenset({skeleton(name), skeleton(name.lower()), skeleton(handle_for(name))})


def digests_of(name: str) -> list[str]:
    """Return hashes of a name's skeletons, to recognize the name later without storing it."""
    return [sha256(look.encode()).hexdigest() for look in sorted(skeletons_of(name))]


def outlines_of(name: str) -> set[str]:
    """Return the `User.outline` values to search for when looking for lookalikes of this name."""
    return {outline_of(each) for each in (name, name.lower(), handle_for(name))}


def outline_of(name: str) -> str:
    """Return an index key for finding lookalike candidates, to be confirmed with `look_alike`.

    It is the skeleton with "i" and "l" merged, since a capital I can be read as either.
    """
    return skeleton(name).replace("i\u0307", "i").replace("l\u0307", "l").replace("i", "l")


def skeleton(text: str) -> str:
    """Return the Unicode TS 39 skeleton, case-folded, with spaces collapsed and no invisibles."""
    # Apply the table before NFKD, which would turn U+03F2, a lookalike of "c", into a sigma.
    text = unicodedata.normalize("NFKD", _as_prototypes(unicodedata.normalize("NFD", text)))
    text = _as_prototypes(_as_prototypes(text).casefold()).casefold()
    visible = "".join(char for char in text if not is_invisible(char))
    return " ".join(unicodedata.normalize("NFKD", visible).split())


def _as_prototypes(text: str) -> str:
    return "".join(_prototypes().get(char, char) for char in text)


@cache
def _prototypes() -> dict[str, str]:
    """Map each confusable character to the prototype that represents its group.

    The library lists each pair in both directions, so the prototype is taken to be the member with
    the most lookalikes.
    """
    from confusable_homoglyphs.confusables import confusables_data as table

    def rank(text: str) -> tuple[int, bool, int, str]:
        return len(table[text]), text.isascii(), len(text), text

    return {
        text.strip("\u200e"): max(text, *(each["c"] for each in alike), key=rank).strip("\u200e")
        for text, alike in table.items()
    }
