"""The channel layer of a single process."""

import asyncio
import secrets
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from channels.layers import BaseChannelLayer

Message = dict[str, Any]
Member = Callable[[Message], None]


class LocalLayer(BaseChannelLayer):  # type: ignore[misc]
    """Channels' in-memory layer, less what made it slow and lossy.

    That one copies each message, scans every channel for expired ones on each send, and drops
    messages past 100. Here nothing expires or is dropped, and readers must not change a message.
    Beside channels, a group may hold plain functions, which spares a task switch per message.
    """

    extensions = ["groups", "flush"]

    def __init__(self) -> None:
        super().__init__()
        self.queues: dict[str, asyncio.Queue[Message]] = defaultdict(asyncio.Queue)
        self.groups: dict[str, list[Member]] = {}

    async def run(self) -> None:
        """The layer's own work, for as long as the worker lives. This one has none."""
        await asyncio.Event().wait()

    def listen(self, group: str, member: Member) -> None:
        members = self.groups.get(group, [])
        if member not in members:
            self.groups[group] = [*members, member]

    def stop_listening(self, group: str, member: Member) -> None:
        if others := [each for each in self.groups.pop(group, []) if each != member]:
            self.groups[group] = others

    def deliver(self, group: str, message: Message) -> None:
        for member in self.groups.get(group, ()):
            member(message)

    async def group_send(self, group: str, message: Message) -> None:
        self.deliver(group, message)

    async def group_add(self, group: str, channel: str) -> None:
        self.require_valid_group_name(group)
        self.listen(group, self.queues[channel].put_nowait)

    async def group_discard(self, group: str, channel: str) -> None:
        self.stop_listening(group, self.queues[channel].put_nowait)

    async def new_channel(self, prefix: str = "specific") -> str:
        return f"{prefix}.local!{secrets.token_hex(8)}"

    async def send(self, channel: str, message: Message) -> None:
        self.queues[channel].put_nowait(message)

    async def receive(self, channel: str) -> Message:
        return await self.queues[channel].get()

    async def flush(self) -> None:
        self.queues.clear()
        self.groups.clear()
