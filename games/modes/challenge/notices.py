"""The notices that tell players how a challenge ended."""

from django.utils.translation import gettext_lazy

from games.errors import Translatable
from games.models import Notice
from games.notices.kinds import Kind, Subject
from games.notices.services import notify, retract

from .models import Challenge

Status = Challenge.Status


def _rival(notice: Notice) -> Subject:
    is_there = notice.other is not None and notice.other.is_active
    path = f"/players/{notice.other_id}/challenge" if is_there else None
    return Subject(path=path, ids=[notice.subject])


def _kind(code: str, sentence: Translatable, label: Translatable) -> Kind:
    return Kind(f"challenge_{code}", sentence, _rival, label, repeats_page=True)


DECLINED = _kind(
    "declined", gettext_lazy("%(name)s declined your challenge."), gettext_lazy("Challenge again")
)
UNANSWERED = _kind(
    "unanswered",
    gettext_lazy("%(name)s did not answer your challenge in time."),
    gettext_lazy("Challenge again"),
)
WITHDRAWN = _kind(
    "withdrawn", gettext_lazy("%(name)s withdrew the challenge."), gettext_lazy("Challenge them")
)
MISSED = _kind(
    "missed", gettext_lazy("%(name)s’s challenge has expired."), gettext_lazy("Challenge them")
)

_TO_SENDER = {Status.DECLINED: DECLINED, Status.EXPIRED: UNANSWERED}
_TO_RECIPIENT = {Status.WITHDRAWN: WITHDRAWN, Status.EXPIRED: MISSED}


def notify_of_status(challenge: Challenge) -> None:
    """Notify the players if a challenge was declined, was withdrawn or expired.

    If it is new or accepted, delete the notices of earlier challenges between the two instead.
    """
    sender_id, recipient_id, status = (
        challenge.sender_id,
        challenge.recipient_id,
        Status(challenge.status),
    )
    key = f"challenge {' '.join(sorted([sender_id, recipient_id]))}"
    if status in (Status.OPEN, Status.ACCEPTED):
        retract(Notice.objects.filter(key=key))
    if kind := _TO_SENDER.get(status):
        notify(kind, [sender_id], challenge.id, key=key, other_id=recipient_id)
    if kind := _TO_RECIPIENT.get(status):
        notify(kind, [recipient_id], challenge.id, key=key, other_id=sender_id)
