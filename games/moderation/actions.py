"""Moderator actions other than bans and holds: warning, removing names and hiding lobbies."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext

from games.accounts.events import replacing_name, user_renamed
from games.accounts.names import lookalike_guests, placeholder_name
from games.errors import Forbidden
from games.infra import bulletins
from games.infra.locks import named_lock
from games.models import Race, RemovedName, Sanction, User
from games.models.lookalikes import digests_of
from games.races.locking import lock_race

from . import audit

Kind = Sanction.Kind


def warn(user: User, moderator: User, reason: str) -> None:
    audit.record(Kind.WARNING, user, moderator, "warned", reason)


def remove_name(user: User, moderator: User | None, reason: str = "") -> None:
    """Replace a user's name with a placeholder. An account still signs in with the old name.

    `moderator` is None when the word list removes the name. The name is then saved in
    `listed_name`, so that it can be restored if the list changes.
    """
    if user.house_level or user.is_deleted:
        raise Forbidden(gettext("House bots and deleted accounts keep their names."))
    removed, name = user.listed_name or user.name, placeholder_name(user)
    if removed == name:
        raise Forbidden(gettext("Their name has been taken away already."))
    code = "guest_name_removed" if user.guest else "account_name_removed"
    with named_lock("names"):
        if replace_name(user, name, listed_name="" if moderator else removed, renamed_at=None):
            audit.record(
                Kind.RENAME,
                user,
                moderator,
                code,
                reason,
                removed=removed,
                shown_as=name,
                by_word_list=not moderator,
            )
            if moderator:
                _forbid_and_remove_from_guests(removed, moderator, reason)


def remove_earlier_name(user: User, name: str, moderator: User, reason: str) -> None:
    """Remove and forbid a reported name that the user has since changed. They keep the new one."""
    with named_lock("names"):
        replace_name(user, user.name)
        audit.record(Kind.RENAME, user, moderator, "earlier_name_removed", reason, removed=name)
        _forbid_and_remove_from_guests(name, moderator, reason)


def _forbid_and_remove_from_guests(name: str, moderator: User, reason: str) -> None:
    """Forbid a name, and remove it from any guests who have it.

    `remove_name` calls this again for each guest. The recursion stops as the name is now forbidden.
    """
    is_barred = RemovedName.objects.filter(pk__in=digests_of(name)).exists()
    forbid_name(name)
    for guest in () if is_barred else lookalike_guests(name):
        remove_name(User.objects.get(pk=guest.pk), moderator, reason)


def replace_name(user: User, name: str, **columns: Any) -> bool:
    """Replace a user's name everywhere, including in past results.

    Return False, and change nothing, if the user has been renamed since `user` was loaded.
    """
    as_judged = User.objects.filter(pk=user.pk, name=user.name)
    with transaction.atomic():
        if not as_judged.exists():
            return False
        user.name = name
        replacing_name.send(sender=None, user=user)
        as_judged.update(name=name, **columns)
        user_renamed.announce(user=user)
    return True


def forbid_name(name: str) -> None:
    rows = [RemovedName(digest) for digest in digests_of(name)]
    RemovedName.objects.bulk_create(rows, ignore_conflicts=True)


def hide_lobby(race_id: str, moderator: User, reason: str) -> None:
    """Make a live public race private. Its link keeps working."""
    with lock_race(race_id) as race:
        if not (race.public and race.status in Race.LIVE):
            raise Forbidden(gettext("That race is not listed: it is over, or is by link only."))
        if race.rated:
            raise Forbidden(
                gettext("A rated race has to be public. Rename or ban its player instead.")
            )
        race.public = False
        bulletins.post("race", race.id, [bulletins.PUBLIC])
        audit.record(Kind.HIDE_LOBBY, race.host, moderator, "lobby_hidden", reason, race)
