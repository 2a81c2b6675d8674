"""Named events, by which one feature learns what another has done without being called by it."""

from typing import Any

from django.db import transaction
from django.dispatch import Signal


class Event(Signal):
    """A Django signal that is sent after the commit. Listen with `@receiver`.

    Receivers run in the announcer's thread, which may be a mover's, so slow work should only be
    woken from there. One that fails is logged, and harms neither the announcer nor the others.
    Work that must happen also needs a sweep, or a request that finds it undone.
    """

    def announce(self, **subject: Any) -> None:
        transaction.on_commit(lambda: self.send_robust(sender=None, **subject))


def merge_answers(signal: Signal, **arguments: Any) -> dict[str, Any]:
    """Send a signal whose receivers each return a dict, and merge those in order."""
    answers: list[Any] = signal.send(sender=None, **arguments)
    return {key: value for _, answer in answers for key, value in answer.items()}
