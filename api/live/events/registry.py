"""The registry of what features add to the event socket, each from its own `topics` module."""

from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from games.engine.views import Json
from games.models import User

if TYPE_CHECKING:
    from .consumer import EventConsumer


def with_origin(view: Json, origin: str) -> Json:
    """Prefix a view's `url` with the origin, which can differ from one socket to another."""
    return view | {"url": origin + view["url"]}


@dataclass(frozen=True)
class Subject:
    """A kind of object that the socket sends whenever a bulletin of that kind is posted."""

    kind: str  # also the `type` of its message
    read: Callable[[str], Json]  # returns the current view for an id
    # Adapts the view to a socket's origin, for the message's field named after the kind. If it is
    # None, the view's fields go directly into the message.
    for_origin: Callable[[Json, str], Json] | None = with_origin
    # Returns a view's version, since messages from two workers can arrive out of order.
    version: Callable[[Json], int] = lambda view: 0
    is_topic: bool = False  # whether a client can watch `KIND:ID`
    # Called with the id and the watching user's id, if any. It raises a `Refusal` to deny access.
    check_watcher: Callable[[str, str | None], object] = lambda key, user_id: None
    # Returns the ids of the users who may still be sent it, or None if anyone may. A subject that
    # has this must post its bulletins without a view.
    readers: Callable[[str], Collection[str] | None] = lambda key: None

    def read_with_readers(self, key: str) -> tuple[Json, Collection[str] | None]:
        return self.read(key), self.readers(key)

    def message(self, view: Json, origin: str) -> Json:
        fields = {self.kind: self.for_origin(view, origin)} if self.for_origin else view
        return {"type": self.kind, **fields}


class Description(NamedTuple):
    """A feature's message, as the AsyncAPI document describes it."""

    type: str
    summary: str
    shape: str = ""  # the schema of its content, which is in a field named after the type
    is_flat: bool = False  # whether the schema's fields are directly in the message instead
    name: str = ""  # needed only if a message in the other direction has the same type


subjects: dict[str, Subject] = {}
client_messages: list[Description] = []
server_messages: list[Description] = []
# Lists in the `inbox` message, by field name, which is the plural of the items' schema name. Each
# function is given the user and the origin.
inbox_lists: dict[str, Callable[[User, str], list[Json]]] = {}
# Handlers for extra client messages, by their `type`.
commands: dict[str, Callable[["EventConsumer"], Awaitable[None]]] = {}
# Callbacks for when a signed-in socket closes or switches to another user.
on_user_left: list[Callable[["EventConsumer"], None]] = []


def register(subject: Subject) -> None:
    subjects[subject.kind] = subject
