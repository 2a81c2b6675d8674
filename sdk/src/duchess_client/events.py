"""The blocking wrapper for the event socket."""

from collections.abc import Iterable

from .aio.events import AsyncEvents
from .blocking import Closing, blocking, blocking_iterator, run
from .transport import Transport


class Events(Closing[AsyncEvents]):
    """The event socket. It reconnects and watches its topics again, so events may repeat."""

    def __init__(self, transport: Transport, topics: Iterable[str]) -> None:
        self._core = run(AsyncEvents(transport._core, topics).__aenter__())

    __iter__ = blocking_iterator(AsyncEvents.__aiter__)
    next_event = blocking(AsyncEvents.next_event)
    watch = blocking(AsyncEvents.watch)
    unwatch = blocking(AsyncEvents.unwatch)
    queue = blocking(AsyncEvents.queue)
    unqueue = blocking(AsyncEvents.unqueue)
