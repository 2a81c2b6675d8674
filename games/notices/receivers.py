"""What becomes of notices when a user is renamed or deleted."""

from typing import Any

from django.dispatch import receiver

from games.accounts.events import erasing_user, guest_marked, user_renamed
from games.models import Notice, User

from .kinds import Kind, Subject
from .services import notify, refresh

_MARKED = Kind(
    "name_marked",
    "An account now has the name that you were using, so you are shown as {name}.",
    lambda notice: Subject(path="/settings"),
    "Choose another",
)


@receiver(user_renamed)
def show_the_new_name(user: User, **kwargs: Any) -> None:
    refresh(set(Notice.objects.filter(other=user, read_at=None).values_list("user", flat=True)))


@receiver(guest_marked)
def explain_the_mark(user: User, **kwargs: Any) -> None:
    notify(_MARKED, [user.id], "", key="name", other_id=user.id)


@receiver(erasing_user)
def erase_notices(user: User, **kwargs: Any) -> None:
    user.notices.all().delete()
