"""Declaring kinds of notice: their text, links and buttons."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.utils.functional import lazy
from django.utils.translation import gettext_lazy

from games.engine.views import Json
from games.errors import Translatable
from games.models import Notice, User
from games.words.names import display_name

_SEE_IT = gettext_lazy("See it")


class Subject(NamedTuple):
    """The current title and path of the thing that a notice is about."""

    title: Translatable = ""
    path: str | None = None
    ids: Sequence[str | None] = ()  # The ids of the objects whose pages show the subject.


@dataclass(frozen=True)
class Kind:
    """A kind of notice. Creating an instance registers it in KINDS.

    `sentence` is from `gettext_lazy`. It can use `title`, `name` (the other user's, if there is
    one), and the values that the notice was sent with. Or it is a function of those values.
    """

    code: str
    sentence: "Translatable | Callable[[Json], str]"
    subject: Callable[[Notice], Subject] = lambda notice: Subject()
    label: Translatable = _SEE_IT  # The text of the link to the subject.
    repeats_page: bool = False  # If true, it is hidden on the subject's page, which says the same.
    actions: Callable[[Notice], list[Json]] = lambda notice: []

    def __post_init__(self) -> None:
        assert self.code not in KINDS, self.code
        KINDS[self.code] = self


KINDS: dict[str, Kind] = {}


def action(label: Translatable, route: str, body: Json, *, opens_page: bool = False) -> Json:
    """Describe a button that posts to a route under /api/v1."""
    return {"label": label, "route": route, "body": body, "opens_page": opens_page}


def bidi_isolate(text: str) -> str:
    """Wrap text in Unicode bidi isolates, so that it cannot reorder the sentence around it."""
    return f"\u2068{text}\u2069"


def interpolate_lazy(sentence: Translatable, **values: Any) -> Translatable:
    """Fill in a sentence's placeholders once its reader's language is known."""
    return lazy(lambda: str(sentence) % values, str)()


def isolated_name(user: User) -> Translatable:
    return lazy(lambda: bidi_isolate(display_name(user.name)), str)()


def quoted_title(title: str, otherwise: Translatable) -> Translatable:
    quoted = interpolate_lazy(gettext_lazy("“%(title)s”"), title=bidi_isolate(title))
    return quoted if title else otherwise
