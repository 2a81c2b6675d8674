"""The blocking wrapper for a race's socket."""

from .aio.live import AsyncLive
from .blocking import Closing, CoreAttribute, blocking, blocking_iterator, run
from .transport import Transport
from .types import Game, Race


class Live(Closing[AsyncLive]):
    """A race's socket. It reconnects and resends unanswered moves automatically."""

    race = CoreAttribute[Race]()
    game = CoreAttribute[Game | None]()
    is_over = CoreAttribute[bool]()

    def __init__(self, transport: Transport, race_id: str) -> None:
        self._core = run(AsyncLive(transport._core, race_id).__aenter__())

    __iter__ = blocking_iterator(AsyncLive.__aiter__)
    next_event = blocking(AsyncLive.next_event)
    wait_for_start = blocking(AsyncLive.wait_for_start)
    wait_for_finish = blocking(AsyncLive.wait_for_finish)
    play = blocking(AsyncLive.play)
