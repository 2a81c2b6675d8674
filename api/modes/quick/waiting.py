"""Polling the quick match queue on behalf of the event sockets that wait in it."""

import asyncio

import orjson

from api.live.events.hub import Listener
from games.accounts.selectors import get_user
from games.engine.views import Json
from games.infra.addresses import serving_address
from games.infra.bus import get_bus
from games.infra.threads import in_thread
from games.modes.quick import queue

LEFT_TOPIC = "left the queue"  # delivered only within this worker

_waiting: dict[str, set[Listener]] = {}
_gone: set[str] = set()  # users who have left, but still have a ticket


async def join(user_id: str, listener: Listener, address: str) -> None:
    def ask() -> Json:
        queue.QUEUE_CALLS.spend(user_id)
        with serving_address(address):
            return queue.ask(get_user(user_id))

    _gone.discard(user_id)
    answer = await in_thread(ask)
    _waiting.setdefault(user_id, set()).add(listener)
    _tell(user_id, answer)


def leave(user_id: str, listener: Listener) -> None:
    if listener in _waiting.get(user_id, ()):
        _waiting[user_id].remove(listener)
        if not _waiting[user_id]:
            del _waiting[user_id]
            _gone.add(user_id)
            get_bus().deliver(LEFT_TOPIC, {})


async def give_up_tickets() -> None:
    """Take users who have left out of the queue, so that nobody is paired with them."""
    if gone := _gone - _waiting.keys():
        await in_thread(queue.stop_waiting, gone)
    _gone.difference_update(gone, _waiting)


async def poll_queue() -> None:
    await give_up_tickets()
    for user in await in_thread(queue.users_to_poll, list(_waiting)) if _waiting else ():
        if user.id in _waiting:
            answer = await in_thread(queue.ask, user)
            if user.id in _waiting:
                if answer["race"]:
                    _tell(user.id, answer)
            elif not answer["race"]:  # they left while their ticket was being renewed
                _gone.add(user.id)


async def announce_matches_forever() -> None:
    """Tell queued users' sockets as soon as a match is made for them.

    If a message on the bus is lost, `poll_queue` finds the match instead.
    """

    def tell(paired: Json) -> None:
        for user_id in _waiting.keys() & paired.get("users", ()):
            _tell(user_id, {"race": paired["race"]})

    with get_bus().subscription(queue.PAIRED_TOPIC, tell):
        await asyncio.Event().wait()


def _tell(user_id: str, answer: Json) -> None:
    """Send `answer` to a queued user's sockets. If it names a race, stop polling for the user."""
    for listener in _waiting.pop(user_id) if answer["race"] else _waiting[user_id]:
        listener.outbox.put("queue", orjson.dumps({"type": "queue", **answer}))
