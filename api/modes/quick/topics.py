"""Waiting for a quick match on the event socket."""

from api.live.events import registry
from api.live.events.consumer import EventConsumer
from api.live.events.registry import Description
from games.infra.addresses import scope_address

from . import waiting


async def join_queue(socket: EventConsumer) -> None:
    async with socket.slot():
        await waiting.join(*socket.require_player(), scope_address(socket.scope))


async def leave_queue(socket: EventConsumer) -> None:
    waiting.leave(*socket.require_player())
    await waiting.give_up_tickets()


def leave_queue_on_closing(socket: EventConsumer) -> None:
    if socket.user_id and socket.listener:
        waiting.leave(socket.user_id, socket.listener)


registry.commands.update(queue=join_queue, unqueue=leave_queue)
registry.on_user_left.append(leave_queue_on_closing)
registry.client_messages += [
    Description(
        "queue",
        "Wait for a quick match, until you are paired or this socket closes.",
        name="joinQueue",
    ),
    Description("unqueue", "Stop waiting. A match that has already been made still stands."),
]
registry.server_messages.append(
    Description(
        "queue", "Sent when you join the queue, and when you are paired.", "Pairing", is_flat=True
    )
)
