"""Creating and closing reports, both from players and from automatic flags."""

import unicodedata

from django.db.models import QuerySet
from django.utils.translation import gettext

from games import clock
from games.errors import Invalid
from games.infra.limits import windows
from games.infra.locks import named_lock
from games.infra.lookup import is_id
from games.models import Race, Report, User
from games.models.moderation import MAX_NOTE_LENGTH


def report(
    reporter: User, user: User, reason: str, race_id: str | None = None, note: str | None = None
) -> Report:
    """File a report about a user. If the same report is already open, append the note to it."""
    if user == reporter:
        raise Invalid({"user": [gettext("You cannot report yourself.")]})
    if user.house_level:
        raise Invalid({"user": [gettext("That is one of the site's own bots.")]})
    if user.is_deleted:
        raise Invalid({"user": [gettext("That player has deleted their account.")]})
    if race_id is not None and not (is_id(race_id) and _took_part(user, race_id)):
        raise Invalid({"race": [gettext("That player had no part in that race.")]})
    note = _clean_note(note or "")
    windows.REPORTS.spend(reporter.id)
    with named_lock(f"reports of {user.id}"):
        same = {"user": user, "reporter": reporter, "reason": reason, "race_id": race_id}
        same["name"] = user.name if reason == Report.Reason.NAME else ""
        made, _ = Report.objects.get_or_create(**same, closed_at=None, defaults={"note": note})
        if note not in made.note:
            made.note = f"{made.note}\n\n{note}".strip()[-3 * MAX_NOTE_LENGTH :]
            made.save(update_fields=["note"])
    return made


def flag(user: User, reason: Report.Reason, race: Race, note: str) -> None:
    """File an automatic report, unless the user already has an open one for this reason."""
    with named_lock(f"reports of {user.id}"):
        same = {"user": user, "reporter": None, "reason": reason, "closed_at": None}
        Report.objects.get_or_create(**same, defaults={"race": race, "note": note})


def close(reports: QuerySet[Report]) -> None:
    reports.filter(closed_at=None).update(closed_at=clock.now())


def _took_part(user: User, race_id: str) -> bool:
    return user.games.filter(race=race_id).exists() or user.hosted_races.filter(pk=race_id).exists()


def _clean_note(text: str) -> str:
    note = "\n".join(text.strip().splitlines())
    if len(note) > MAX_NOTE_LENGTH:
        raise Invalid(
            {
                "note": [
                    gettext("A note is at most %(limit)s characters long.")
                    % {"limit": MAX_NOTE_LENGTH}
                ]
            }
        )
    if any(unicodedata.category(char) in ("Cc", "Cs") and char not in "\n\t" for char in note):
        raise Invalid(
            {"note": [gettext("A note cannot hold control characters or broken Unicode.")]}
        )
    return note
