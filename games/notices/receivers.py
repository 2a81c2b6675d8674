"""What becomes of notices when a user is renamed or deleted."""

from typing import Any

from django.dispatch import receiver

from games.accounts.events import erasing_user, guests_marked, user_renamed
from games.models import Notice, User

from .kinds import Kind, Subject
from .services import refresh

_MARKED = Kind(
    "name_marked",
    "An account now has the name that you were using, so you are shown as {name}.",
    lambda notice: Subject(path="/settings"),
    "Choose another",
)


@receiver(user_renamed)
def show_the_new_name(user: User, **kwargs: Any) -> None:
    refresh(set(Notice.objects.filter(other=user, read_at=None).values_list("user", flat=True)))


@receiver(guests_marked)
def explain_the_mark(user_ids: list[str], **kwargs: Any) -> None:
    """Any open page of theirs is sent it when their new name is announced."""
    Notice.objects.bulk_create(
        Notice(user_id=each, other_id=each, kind=_MARKED.code, key="name") for each in user_ids
    )


@receiver(erasing_user)
def erase_notices(user: User, **kwargs: Any) -> None:
    user.notices.all().delete()
