"""The words for a result's caveats, and for the verdict on a replay."""

from django.utils.translation import gettext_lazy, ngettext

from games.engine.views import Json

from .reasons import explain

_LABELS_AND_DETAILS = {
    "void": (
        gettext_lazy("void round"),
        gettext_lazy("The host voided this round of the series, so it scores nothing."),
    ),
    "copied_moves": (
        gettext_lazy("copied moves"),
        gettext_lazy(
            "This was practice: its first moves were copied from an earlier game, and took no time."
        ),
    ),
    "hints": (
        gettext_lazy("hints"),
        gettext_lazy("The solver, which sees every card, gave hints."),
    ),
    "ghost": (
        gettext_lazy("against a ghost"),
        gettext_lazy("This was a solo game against the record of an earlier one."),
    ),
    "interrupted": (
        gettext_lazy("interrupted"),
        gettext_lazy(
            "The site was down for part of this race, and its clock stood still meanwhile."
        ),
    ),
    "restored": (
        gettext_lazy("restored"),
        gettext_lazy(
            "The site was restored from a backup, and this deal may have been revealed before that."
        ),
    ),
    "open_deal": (
        gettext_lazy("open deal"),
        gettext_lazy("The deal was known before the start, so it could be studied or solved."),
    ),
    "open_boards": (
        gettext_lazy("open boards"),
        gettext_lazy("Spectators could see the cards during play."),
    ),
}


def describe_caveats(caveats: list[Json]) -> list[Json]:
    """Give each of the engine's caveats a short `label` and a `detail` of one sentence."""
    return [_describe(**caveat) for caveat in caveats]


def _describe(code: str, count: int | None = None) -> Json:
    label, detail = map(str, _LABELS_AND_DETAILS[code])
    if count is not None:
        detail = ngettext(
            "This was practice: its first move was copied from an earlier game, and took no time.",
            "This was practice: its first %(count)s moves were copied from an earlier game, and "
            "took no time.",
            count,
        ) % {"count": count}
    return {"code": code, "label": label, "detail": detail}


def describe_verdict(verdict: Json) -> Json:
    """Put the problems and the caveats of the engine's verdict into words."""
    problems = [
        {key: each[key] for key in ("code", "player", "seq")} | {"detail": explain(each["reason"])}
        for each in verdict["problems"]
    ]
    return verdict | {"problems": problems, "caveats": describe_caveats(verdict["caveats"])}
