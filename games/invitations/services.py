"""Making, checking, spending and withdrawing invitations."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.conf import settings
from django.db.models import F
from django.utils.translation import gettext

from games import clock
from games.errors import Forbidden
from games.infra.events import merge_answers
from games.infra.links import invite_code
from games.infra.lookup import is_id
from games.models import User

from . import events
from .models import Invitation


def create_invitation(*, days: int, max_uses: int | None = None, note: str = "") -> Invitation:
    expires_at = clock.now() + timedelta(days=days)
    return Invitation.objects.create(expires_at=expires_at, max_uses=max_uses, note=note)


def check_invitation(text: str) -> str:
    """Return the path of the invitation with this code or link. Raise if it admits nobody."""
    if not text.strip():
        raise Forbidden(
            gettext("This site is by invitation. Ask whoever runs it, or your club, for a link.")
        )
    if is_id(code := invite_code(text)):
        if found := Invitation.objects.usable().filter(pk=code).first():
            return found.path
        for _, path in events.finding_invitation.send(None, code=code):
            if path:
                return str(path)
    raise _unusable()


@contextmanager
def admitting(text: str | None, caller: User | None = None) -> Iterator[None]:
    """Wrap the making of a user, and spend an invitation on it if the site needs one.

    A guest who registers is in already. The use is given back if the block fails: a transaction
    would hold SQLite's write lock while a password is hashed.
    """
    if not settings.BY_INVITATION or (caller and caller.guest):
        yield
        return
    check_invitation(text or "")
    own = Invitation.objects.filter(pk=invite_code(text or ""))
    if not own.usable().update(uses=F("uses") + 1) and own.exists():
        raise _unusable()  # Someone has just taken its last place.
    try:
        yield
    except Exception:
        own.update(uses=F("uses") - 1)
        raise


def list_invitations() -> dict[str, str]:
    """Return a description of each invitation that would admit someone now, by its path."""
    own = Invitation.objects.usable().order_by("created_at")
    return {each.path: describe(each) for each in own} | merge_answers(events.listing_invitations)


def describe(invitation: Invitation) -> str:
    limit = f" of {invitation.max_uses}" if invitation.max_uses else ""
    until = f"until {invitation.expires_at:%Y-%m-%d %H:%M} UTC"
    return ", ".join(filter(None, [invitation.note, f"{invitation.uses}{limit} used", until]))


def withdraw_invitation(text: str) -> bool:
    """Withdraw the invitation with this code or link, and return whether there was one."""
    if not is_id(code := invite_code(text)):
        return False
    deleted, _ = Invitation.objects.filter(pk=code).delete()
    answers = events.withdrawing_invitation.send(None, code=code)
    return bool(deleted) or any(was_found for _, was_found in answers)


def _unusable() -> Forbidden:
    return Forbidden(
        gettext(
            "That invitation does not work. It may be mistyped, used up, withdrawn or too old. "
            "Ask for a new one."
        )
    )
