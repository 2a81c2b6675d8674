"""Declaring kinds of notice: their text, links and buttons."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.engine.views import Json
from games.models import Notice


class Subject(NamedTuple):
    """The current title and path of the thing that a notice is about."""

    title: str = ""
    path: str | None = None
    ids: Sequence[str | None] = ()  # The ids of the objects whose pages show the subject.


@dataclass(frozen=True)
class Kind:
    """A kind of notice. Creating an instance registers it in KINDS.

    `sentence` is a format string. It can use `title`, `name` (the other user's, if there is one),
    and the values that the notice was sent with.
    """

    code: str
    sentence: str
    subject: Callable[[Notice], Subject] = lambda notice: Subject()
    label: str = "See it"  # The text of the link to the subject.
    repeats_page: bool = False  # If true, it is hidden on the subject's page, which says the same.
    actions: Callable[[Notice], list[Json]] = lambda notice: []

    def __post_init__(self) -> None:
        assert self.code not in KINDS, self.code
        KINDS[self.code] = self


KINDS: dict[str, Kind] = {}


def action(label: str, route: str, body: Json, *, opens_page: bool = False) -> Json:
    """Describe a button that posts to a route under /api/v1."""
    return {"label": label, "route": route, "body": body, "opens_page": opens_page}


def bidi_isolate(text: str) -> str:
    """Wrap text in Unicode bidi isolates, so that it cannot reorder the sentence around it."""
    return f"\u2068{text}\u2069"


def quoted_title(title: str, otherwise: str) -> str:
    return f"“{bidi_isolate(title)}”" if title else otherwise
