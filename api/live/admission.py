"""The consumer base class that authenticates a socket and applies its limits."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from channels.exceptions import StopConsumer
from django.utils import translation
from django.utils.translation import gettext_lazy

from games.accounts.selectors import get_token, user_view
from games.errors import Refusal, Translatable, Unauthenticated
from games.infra.addresses import scope_address
from games.infra.languages import scope_language
from games.infra.limits import moves, sockets
from games.infra.limits.shares import Share
from games.infra.semaphores import PrioritySemaphore
from games.infra.threads import in_thread

from . import access
from .base import LeanConsumer
from .handshake import Visitor, identify, language_for

# This limits concurrent database work for sockets, such as greeting them. Moves bypass it.
slots = PrioritySemaphore(2)

_REVOKED = gettext_lazy("This token or sign-in has been revoked, or has expired.")


class AdmittingConsumer(LeanConsumer):
    """A consumer that identifies its visitor, applies socket limits, and closes on revocation."""

    visitor: Visitor | None = None
    is_revoked = False
    is_rechecked_while_idle = True
    greeting_priority = 0
    share = Share(at_once=2, max_pending=sockets.PER_ADDRESS.max_open)

    async def connect(self) -> None:
        await self.accept()
        translation.activate(scope_language(self.scope))  # until the user is known
        self.name = secrets.token_hex(8)
        self._claims: list[str] = []
        try:
            async with self.slot():
                if self.has_gone():
                    raise StopConsumer
                await self._admit(await in_thread(identify, self.scope))
        except Refusal as refusal:
            await self.refuse(refusal)
            raise StopConsumer from None

    @asynccontextmanager
    async def slot(self) -> AsyncIterator[None]:
        """Limit concurrent work: wait for this IP address's semaphore, then the worker's."""
        async with self.share.slot(scope_address(self.scope)), slots.slot(self.greeting_priority):
            yield

    async def authenticate(self, token: str) -> None:
        """Switch the socket to the token's user, and resend the socket's opening messages."""
        assert self.visitor is not None
        try:
            found = await in_thread(get_token, token)
            # Count this against the move limit, since it costs the server more than a move.
            await moves.pace(moves.Mover(found.user_id, self.visitor.address))
            visitor = self.visitor._replace(
                user_id=found.user_id,
                token=found,
                session_key=None,
                language=language_for(found.user, self.scope),
            )
            self._dismiss()
            await self.send_message({"type": "user", "user": user_view(found.user)})
            await self._admit(visitor)
        except Refusal as refusal:
            await self.refuse(refusal)
            raise StopConsumer from None

    async def on_admitted(self, visitor: Visitor) -> None:
        """Begin serving a visitor who has been let in."""

    def on_dismissed(self) -> None:
        """Stop serving the visitor, as the socket is closing or is switching to another user."""

    def clean_up(self) -> None:
        self._dismiss()
        for key in getattr(self, "_claims", []):
            sockets.release(key, self.name)

    async def _admit(self, visitor: Visitor) -> None:
        self.visitor, self.language = visitor, visitor.language
        translation.activate(visitor.language)
        can_expire = bool(visitor.token and visitor.token.expires_at)
        even_if_idle = self.is_rechecked_while_idle or can_expire
        for credential in visitor.credentials:
            access.watch(credential, self._revoke, even_if_idle=even_if_idle)
        if not self._claims:
            self._claims.append(await sockets.PER_ADDRESS.claim(visitor.address, self.name))
        if visitor.user_id:
            key = await sockets.PER_USER.claim(visitor.user_id, self.name)
            if key not in self._claims:
                self._claims.append(key)
        await self.on_admitted(visitor)

    def _dismiss(self) -> None:
        self.on_dismissed()
        for credential in self.visitor.credentials if self.visitor else ():
            access.unwatch(credential, self._revoke)
        self.visitor = None

    def _revoke(self, detail: Translatable = _REVOKED) -> None:
        async def close() -> None:
            translation.activate(self.language)  # the revocation came in another task
            with suppress(OSError):
                await self.refuse(Unauthenticated(detail))

        if not self.is_revoked:
            self.is_revoked = True
            self._closing = asyncio.create_task(close())
