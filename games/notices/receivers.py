"""The notices' receivers for renames, account deletion, cleanup and data export."""

from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver
from django.utils.translation import gettext_lazy

from games.accounts.events import erasing_user, exporting_user, guests_marked, user_renamed
from games.engine.views import Json
from games.infra.maintenance import Ages, cleaning_up
from games.models import Notice, Sanction, User

from .kinds import Kind, Subject
from .selectors import notice_view, notices_of
from .services import refresh

_MARKED = Kind(
    "name_marked",
    gettext_lazy("An account now has the name that you were using, so you are shown as %(name)s."),
    lambda notice: Subject(path="/settings"),
    gettext_lazy("Choose another"),
)


@receiver(user_renamed)
def refresh_notices_naming_user(user: User, **kwargs: Any) -> None:
    refresh(set(Notice.objects.filter(other=user, read_at=None).values_list("user", flat=True)))


@receiver(guests_marked)
def notify_marked_guests(user_ids: list[str], **kwargs: Any) -> None:
    """Store a notice telling these guests why an id suffix was added to their name.

    Nothing is pushed here, since the `user_renamed` signal updates their open pages.
    """
    Notice.objects.bulk_create(
        Notice(user_id=each, other_id=each, kind=_MARKED.code, key="name") for each in user_ids
    )


@receiver(erasing_user)
def erase_notices(user: User, **kwargs: Any) -> None:
    user.notices.all().delete()


@receiver(cleaning_up)
def list_unused(ages: Ages, **kwargs: Any) -> dict[str, QuerySet[Any]]:
    old = Notice.objects.filter(ages.created_over_a_month_ago)
    # Moderators' notices are kept for the user's data export.
    return {"notices": old.exclude(kind__in=Sanction.Kind.values)}


@receiver(exporting_user)
def export_notices(user: User, origin: str, **kwargs: Any) -> Json:
    return {"notices": [notice_view(each) for each in notices_of(user).order_by("created_at")]}
