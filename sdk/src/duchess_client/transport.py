"""The blocking wrapper for HTTP requests with retries."""

from .aio.network import BlockingNetwork
from .aio.transport import AsyncTransport
from .blocking import Closing, CoreAttribute, blocking, blocking_iterator


class Transport(Closing[AsyncTransport]):
    url = CoreAttribute[str]()
    token = CoreAttribute[str | None]()
    patience = CoreAttribute[float]()
    headers = CoreAttribute[dict[str, str]]()

    def __init__(self, url: str, token: str | None, patience: float) -> None:
        self._core = AsyncTransport(BlockingNetwork(), url, token, patience)

    call = blocking(AsyncTransport.call)
    fetch = blocking(AsyncTransport.fetch)
    pages = blocking_iterator(AsyncTransport.pages)
    lines = blocking_iterator(AsyncTransport.lines)
