"""Events and signals about users. Each is sent with a `user` argument unless noted."""

from contextlib import AbstractContextManager

from django.dispatch import Signal

from games.infra.events import Event
from games.infra.locks import named_lock

user_renamed = Event()  # Also sent on registration and deletion, which change the name too.
user_deactivated = Event()  # The user was banned or deleted.
user_blocked = Event()  # Also sent with `by`, the user who made the block.

# Sent with `origin` when a user downloads their data. Each receiver returns a dict to add to it.
exporting_user = Signal()

# Sent within the deletion's transaction, before the user's row is saved with its new name. If a
# receiver cannot remove what it keeps of the user, nothing is deleted.
erasing_user = Signal()

# Sent within the transaction that removes a name from the whole site, whether for a deletion, a
# moderator or the word list. `user` already has the replacement name, but is not saved yet.
replacing_name = Signal()
# Sent within the transaction that adds an id suffix to guests' names because an account has taken
# that name. It has `user_ids` in place of `user`.
guests_marked = Signal()
# Sent within the transaction that makes a block, with `by`.
blocking_user = Signal()
# Sent within the transaction that turns a guest into an account.
registering_user = Signal()


def registration_lock(user_id: str) -> AbstractContextManager[None]:
    """Open a transaction with a lock that stops this guest from registering concurrently."""
    return named_lock(f"registration of {user_id}")
