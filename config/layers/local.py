"""The channel layer of a single process."""

import asyncio
import secrets
from collections import defaultdict
from typing import Any

from channels.layers import BaseChannelLayer

Message = dict[str, Any]


class LocalLayer(BaseChannelLayer):  # type: ignore[misc]
    """Channels' in-memory layer, less what made it slow and lossy.

    That one copies each message, scans every channel for expired ones on each send, and drops
    messages past 100. Here nothing expires or is dropped, since a channel's only reader is a room,
    which never waits on a client. Messages are shared: readers must not change them.
    """

    extensions = ["groups", "flush"]

    def __init__(self) -> None:
        super().__init__()
        self.queues: dict[str, asyncio.Queue[Message]] = defaultdict(asyncio.Queue)
        self.groups: dict[str, set[str]] = {}

    async def run(self) -> None:
        """The layer's own work, for as long as the worker lives. This one has none."""
        await asyncio.Event().wait()

    async def new_channel(self, prefix: str = "specific") -> str:
        return f"{prefix}.local!{secrets.token_hex(8)}"

    async def send(self, channel: str, message: Message) -> None:
        self.queues[channel].put_nowait(message)

    async def receive(self, channel: str) -> Message:
        try:
            return await self.queues[channel].get()
        except asyncio.CancelledError:
            self.queues.pop(channel, None)
            raise

    async def group_add(self, group: str, channel: str) -> None:
        self.require_valid_group_name(group)
        self.groups.setdefault(group, set()).add(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        members = self.groups.get(group, set())
        members.discard(channel)
        if not members:
            self.groups.pop(group, None)

    async def group_send(self, group: str, message: Message) -> None:
        self.deliver(group, message)

    def deliver(self, group: str, message: Message) -> None:
        for channel in self.groups.get(group, ()):
            self.queues[channel].put_nowait(message)

    async def flush(self) -> None:
        self.queues.clear()
        self.groups.clear()
