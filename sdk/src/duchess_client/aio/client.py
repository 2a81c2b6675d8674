"""The client for asyncio."""

from collections.abc import Sequence
from typing import Self

from ..types import Scope
from .events import AsyncEvents
from .live import AsyncLive
from .network import AsyncNetwork
from .routes import Routes
from .transport import AsyncTransport


class AsyncClient(Routes):
    """An asyncio client for the site at `url`.

    It retries temporary failures for `patience` seconds.
    """

    def __init__(self, url: str, token: str | None = None, *, patience: float = 60) -> None:
        super().__init__(AsyncTransport(AsyncNetwork(), url, token, patience))

    @classmethod
    async def guest(
        cls, url: str, name: str | None = None, *, patience: float = 60, invite: str | None = None
    ) -> Self:
        """Become a guest. A site that is by invitation needs its link or code as `invite`."""
        return await cls(url, patience=patience)._become_guest(name, invite)

    @classmethod
    async def register(
        cls,
        url: str,
        name: str,
        password: str,
        *,
        bot: bool = False,
        patience: float = 60,
        invite: str | None = None,
    ) -> Self:
        return await cls(url, patience=patience)._register(name, password, bot, invite)

    @classmethod
    async def sign_in(
        cls,
        url: str,
        name: str,
        password: str,
        *,
        patience: float = 60,
        scopes: Sequence[Scope] | None = None,
    ) -> Self:
        """Return a client that is signed in to an account.

        Without `scopes`, its token can do everything that the account can.
        """
        return await cls(url, patience=patience)._sign_in(name, password, scopes)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    def connect(self, race_id: str) -> AsyncLive:
        """Return a race's socket. To open it, await it or enter it with `async with`."""
        return AsyncLive(self._transport, race_id)

    def events(self, *topics: str) -> AsyncEvents:
        """Return the event socket for these topics and, with a token, your own events.

        To open it, await it or enter it with `async with`.
        """
        return AsyncEvents(self._transport, topics)
