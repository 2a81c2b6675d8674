"""Kinds of notice: what each one says, and where it leads."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.engine.views import Json
from games.models import Notice


class Subject(NamedTuple):
    """What a notice is about, as it is called now."""

    title: str = ""
    path: str | None = None
    ids: Sequence[str | None] = ()  # of the things whose pages show it


@dataclass(frozen=True)
class Kind:
    """Making one registers it.

    Its sentence has places for `title`, for `name` if it names another user, and for the values
    that it is sent with.
    """

    code: str
    sentence: str
    subject: Callable[[Notice], Subject] = lambda notice: Subject()
    label: str = "See it"  # of the link to its subject
    repeats_page: bool = False  # its subject's own page says the same, so it is not shown there
    actions: Callable[[Notice], list[Json]] = lambda notice: []

    def __post_init__(self) -> None:
        assert self.code not in KINDS, self.code
        KINDS[self.code] = self


KINDS: dict[str, Kind] = {}


def action(label: str, route: str, body: Json, *, opens_page: bool = False) -> Json:
    """Describe a button that posts to a route under /api/v1."""
    return {"label": label, "route": route, "body": body, "opens_page": opens_page}


def bidi_isolate(text: str) -> str:
    """Wrap a name in any script, so that it leaves the sentence around it in order."""
    return f"\u2068{text}\u2069"


def quoted_title(title: str, otherwise: str) -> str:
    return f"“{bidi_isolate(title)}”" if title else otherwise
