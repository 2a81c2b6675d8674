"""`Event`, a signal that lets one feature react to another without being imported by it."""

from typing import Any

from django.db import transaction
from django.dispatch import Signal


class Event(Signal):
    """A Django signal that is sent after the commit. Listen with `@receiver`.

    Receivers run in the sender's thread, which may be serving a move, so they should hand slow work
    to a background job. An error in one is logged and affects nothing else. A worker can die before
    receivers run, so essential work also needs a periodic job or a check on request.
    """

    def announce(self, **subject: Any) -> None:
        transaction.on_commit(lambda: self.send_robust(sender=None, **subject))


def merge_answers(signal: Signal, **arguments: Any) -> dict[str, Any]:
    """Send a signal whose receivers each return a dict, and merge those in order."""
    answers: list[Any] = signal.send(sender=None, **arguments)
    return {key: value for _, answer in answers for key, value in answer.items()}
