"""This worker's event sockets, by topic. Each message is encoded once for each language."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import cache

from django.utils import translation

from api.live import access
from api.live.outbox import Outbox
from games.engine.views import Json
from games.infra.lazy_json import encode

from .registry import subjects


@dataclass(eq=False, slots=True)
class Listener:
    origin: str
    language: str
    outbox: Outbox
    credentials: list[str]
    user_id: str | None = None
    # Called with a watched topic that the user may no longer see.
    on_refused: Callable[[str], None] = lambda topic: None


_listeners: dict[str, set[Listener]] = {}


def subscribe(topic: str, listener: Listener) -> None:
    _listeners.setdefault(topic, set()).add(listener)


def unsubscribe(topic: str, listener: Listener) -> None:
    _listeners[topic].discard(listener)
    if not _listeners[topic]:
        del _listeners[topic]


def is_heard(topics: Iterable[str]) -> bool:
    return any(topic in _listeners for topic in topics)


def deliver(
    kind: str,
    subject: str,
    view: Json,
    topics: Iterable[str],
    readers: Collection[str] | None = None,
) -> None:
    """Send an object's serialized state to the subscribers of these topics, once per socket.

    If `readers` is given, only those users get it.
    """

    @cache
    def encoded(origin: str, language: str) -> bytes:
        with translation.override(language):
            return encode(subjects[kind].message(view, origin))

    told: set[Listener] = set()
    for topic in topics:
        for listener in _listeners.get(topic, set()) - told:
            if readers is not None and listener.user_id not in readers:
                if topic == f"{kind}:{subject}":
                    listener.on_refused(topic)
                continue
            told.add(listener)
            listener.outbox.put((kind, subject), encoded(listener.origin, listener.language))
            if topic.startswith(("inbox:", "notices:")):
                access.note_use(listener.credentials)
