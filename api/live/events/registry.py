"""What features add to the event socket. Each registers its own in a module named `topics`."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from games.engine.views import Json
from games.models import User

if TYPE_CHECKING:
    from .consumer import EventConsumer


def with_origin(view: Json, origin: str) -> Json:
    """Complete a view's `url`, which is read without an origin since sockets' origins differ."""
    return view | {"url": origin + view["url"]}


@dataclass(frozen=True)
class Subject:
    """A kind of thing that the socket tells of whenever a bulletin of that kind is posted."""

    kind: str  # also the `type` of its message
    read: Callable[[str], Json]  # from an id to the thing's current view
    # Makes the view into the message's field named after the kind. With None, the view's own
    # fields are the message's.
    for_origin: Callable[[Json, str], Json] | None = with_origin
    # Orders the views that come with their bulletins, since two workers' messages can cross.
    version: Callable[[Json], int] = lambda view: 0
    is_topic: bool = False  # whether a client can watch `KIND:ID`
    # Called with the id and the watching user's id, if any. It raises a `Refusal` to say no.
    check_watcher: Callable[[str, str | None], None] = lambda key, user_id: None

    def message(self, view: Json, origin: str) -> Json:
        fields = {self.kind: self.for_origin(view, origin)} if self.for_origin else view
        return {"type": self.kind, **fields}


subjects: dict[str, Subject] = {}
# Lists in the `inbox` message, by field name. Each function is given the user and the origin.
inbox_lists: dict[str, Callable[[User, str], list[Json]]] = {}
# Handlers for more messages from clients, by their `type`.
commands: dict[str, Callable[["EventConsumer"], Awaitable[None]]] = {}
# Called as a signed-in socket closes, or is about to become another user's.
on_user_left: list[Callable[["EventConsumer"], None]] = []


def register(subject: Subject) -> None:
    subjects[subject.kind] = subject
