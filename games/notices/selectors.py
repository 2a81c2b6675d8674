"""Reading notices and rendering them as text for the API."""

from django.db.models import QuerySet
from django.utils.functional import lazy
from django.utils.text import capfirst

from games import clock
from games.engine.views import Json
from games.models import Notice, User

from .kinds import KINDS, Kind, isolated_name

MAX_UNREAD_SHOWN = 20


def notices_topic(user_id: str) -> str:
    """Return the event topic for a user's notices. Only a full sign-in is subscribed to it."""
    return f"notices:{user_id}"


def notices_of(user: User) -> QuerySet[Notice]:
    return user.notices.select_related("other")


def unread_view(user_id: str) -> Json:
    """Return the latest unread notices, newest first."""
    unread = Notice.objects.filter(user=user_id, read_at=None).select_related("other")
    latest = unread.order_by("-created_at", "-id")[:MAX_UNREAD_SHOWN]
    return {"notices": [notice_view(each) for each in latest]}


def notice_view(notice: Notice) -> Json:
    """Describe a notice. Its text is lazy, since one view may go to sockets in two languages."""
    kind = KINDS[notice.kind]
    subject = kind.subject(notice)
    name = notice.other and isolated_name(notice.other)
    values = {"title": subject.title, "name": name, **notice.values}
    return {
        "id": notice.id,
        "kind": notice.kind,
        "message": _message_lazy(kind, values),
        "at": notice.values.get("at"),
        "race": notice.race_id,
        "path": subject.path,
        "label": kind.label,
        "actions": kind.actions(notice),
        "shown_by": [each for each in subject.ids if each and kind.repeats_page],
        "read": notice.read_at is not None,
        "created_at": clock.timestamp(notice.created_at),
    }


def _message(kind: Kind, values: Json) -> str:
    sentence = kind.sentence
    return capfirst(sentence(values) if callable(sentence) else str(sentence) % values)


_message_lazy = lazy(_message, str)
