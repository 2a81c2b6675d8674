import asyncio

from django.conf import settings


class DropStalledReader(asyncio.Protocol):
    """A mixin for uvicorn's protocols that drops a client which has stopped reading."""

    loop: asyncio.AbstractEventLoop
    transport: asyncio.Transport
    _stall: asyncio.TimerHandle | None = None

    def pause_writing(self) -> None:
        super().pause_writing()
        # Abort, because a normal close would wait for the stalled buffer to drain.
        self._stall = self.loop.call_later(settings.WAITS.stalled_reader, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stall:
            self._stall.cancel()
