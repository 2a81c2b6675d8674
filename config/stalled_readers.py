import asyncio

from django.conf import settings


class DropStalledReader(asyncio.Protocol):
    """A mixin for uvicorn's protocols that drops a client which has stopped reading."""

    loop: asyncio.AbstractEventLoop
    transport: asyncio.Transport
    _stall: asyncio.TimerHandle | None = None

    def pause_writing(self) -> None:
        super().pause_writing()
        # Closing would wait for the buffer to drain, which is just what is not happening.
        self._stall = self.loop.call_later(settings.WAITS.stalled_reader, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stall:
            self._stall.cancel()
