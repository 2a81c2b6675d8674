"""Caveats: the warnings shown beside a result, such as that its player took hints."""

from .views import Json

CODES = [
    "void", "copied_moves", "hints", "ghost", "interrupted", "restored", "open_deal", "open_boards"
]  # fmt: skip


def caveats(terms: Json) -> list[Json]:
    """Return the codes of a result's warnings, most important first, for `games.words.caveats`.

    `terms` is JSON from a race or a replay. A replay may be an untrusted file, so any field may be
    missing or have the wrong type.
    """
    practice = terms.get("practice")
    copied = practice.get("seq") if isinstance(practice, dict) else None
    applies = {
        "void": terms.get("void"),
        "copied_moves": practice and copied != 0,
        "hints": terms.get("hinted"),
        "ghost": terms.get("ghost"),
        "interrupted": terms.get("interrupted"),
        "restored": terms.get("restored"),
        "open_deal": terms.get("sealed") is not True,
        "open_boards": terms.get("open_boards"),
    }
    values = {"copied_moves": {"count": copied}} if type(copied) is int else {}
    return [{"code": code, **values.get(code, {})} for code in CODES if applies[code]]
