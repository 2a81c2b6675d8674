from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games.models import User


@contextmanager
def lock_user(user: User) -> Iterator[None]:
    """A write transaction that holds the user's row. Take it before any row of theirs."""
    with transaction.atomic():
        User.objects.select_for_update(no_key=True).get(pk=user.pk)
        yield
