from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.models import User


@contextmanager
def lock_user(user: User) -> Iterator[None]:
    """Open a transaction and lock the user's row. Do this before locking rows that they own."""
    with transaction.atomic():
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        yield
