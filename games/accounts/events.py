"""What happens to a user. Each is sent with `user`."""

from contextlib import AbstractContextManager

from django.dispatch import Signal

from games.infra.events import Event
from games.infra.locks import named_lock

user_renamed = Event()  # or registered, or deleted: anything that changes how they are shown
user_deactivated = Event()  # banned or deleted
user_blocked = Event()  # also sent with `by`

# Sent with `origin` when a user downloads their data. Each receiver returns a dict to add to it.
exporting_user = Signal()

# Sent within the deletion's transaction, before the user's row is saved with its new name. If a
# receiver cannot remove what it keeps of the user, nothing is deleted.
erasing_user = Signal()

# Sent within the transaction that takes a name out of all that is served, as a deletion, a
# moderator or the word list does. `user` has the name to show instead, and is not saved yet.
replacing_name = Signal()
# Sent within the transaction that marks guests' names, since an account has taken theirs. It has
# `user_ids` in place of `user`.
guests_marked = Signal()
# Sent within the transaction that makes a block, with `by`.
blocking_user = Signal()
# Sent within the transaction that turns a guest into an account.
registering_user = Signal()


def registration_lock(user_id: str) -> AbstractContextManager[None]:
    """A write transaction during which no other turns this guest into an account."""
    return named_lock(f"registration of {user_id}")
