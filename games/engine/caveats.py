"""Caveats: the warnings shown beside a result, such as that its player took hints."""

from .views import Json

_LABELS_AND_DETAILS = {
    "void": ("void round", "The host voided this round of the series, so it scores nothing."),
    "copied_moves": (
        "copied moves",
        "This was practice: its first {count} copied from an earlier game, and took no time.",
    ),
    "hints": ("hints", "The solver, which sees every card, gave hints."),
    "ghost": ("against a ghost", "This was a solo game against the record of an earlier one."),
    "interrupted": (
        "interrupted",
        "The site was down for part of this race, and its clock stood still meanwhile.",
    ),
    "restored": (
        "restored",
        "The site was restored from a backup, and this deal may have been revealed before that.",
    ),
    "open_deal": (
        "open deal",
        "The deal was known before the start, so it could be studied or solved.",
    ),
    "open_boards": ("open boards", "Spectators could see the cards during play."),
}
CODES = list(_LABELS_AND_DETAILS)


def caveats(terms: Json) -> list[Json]:
    """Return the warnings to show beside a result, such as "hints", most important first.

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
    number = f"{copied} " if type(copied) is int else ""
    count = "move was" if copied == 1 else f"{number}moves were"
    return [
        {"code": code, "label": label, "detail": detail.format(count=count)}
        for code, (label, detail) in _LABELS_AND_DETAILS.items()
        if applies[code]
    ]
