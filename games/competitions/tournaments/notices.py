"""The notices sent to a tournament's entrants."""

from collections.abc import Iterable

from django.utils.translation import gettext_lazy

from games import clock
from games.competitions.clubs.selectors import readers_of
from games.errors import Translatable
from games.models import Notice
from games.notices.kinds import Kind, Subject, quoted_title
from games.notices.services import notify, retract

from .models import Entry, Tournament


def subject_of(tournament_id: str) -> Subject:
    name = Tournament.objects.filter(pk=tournament_id).values_list("name", flat=True).first()
    path = None if name is None else f"/tournaments/{tournament_id}"
    return Subject(quoted_title(name or "", gettext_lazy("your tournament")), path, [tournament_id])


def _kind(code: str, sentence: Translatable, *, repeats_page: bool = True) -> Kind:
    go = gettext_lazy("See the tournament")
    return Kind(
        f"tournament_{code}", sentence, lambda notice: subject_of(notice.subject), go, repeats_page
    )


SEAT_KEPT = _kind("seat", gettext_lazy("A seat is kept for you in %(title)s."))
SEAT_LOST = _kind("no_seat", gettext_lazy("You no longer have a seat in %(title)s."))
RESCHEDULED = _kind("rescheduled", gettext_lazy("%(title)s has a new time."))
UNSCHEDULED = _kind(
    "unscheduled",
    gettext_lazy("The site was down when %(title)s was due, so it waits for its host to start it."),
)
ABSENT = _kind(
    "absent",
    gettext_lazy("You were not ready in time, so you have lost your match in %(title)s."),
    repeats_page=False,
)
WALKOVER = _kind(
    "walkover",
    gettext_lazy("Your opponent did not play, so you have won your match in %(title)s."),
    repeats_page=False,
)
PAUSED = _kind(
    "paused",
    gettext_lazy("You were not ready for your race, so you are paused in %(title)s."),
    repeats_page=False,
)
FINISHED = _kind("finished", gettext_lazy("%(title)s has finished."))
CANCELLED = _kind("cancelled", gettext_lazy("%(title)s was called off."))


def notify_users(kind: Kind, tournament: Tournament, user_ids: Iterable[str]) -> None:
    is_about_the_start = kind in (SEAT_KEPT, RESCHEDULED) and tournament.scheduled_at
    at = tournament.scheduled_at and clock.timestamp(tournament.scheduled_at)
    # Later news replaces a notice, except the one that says why a match was lost.
    key = f"absent {tournament.id}" if kind is ABSENT else tournament.id
    notify(kind, user_ids, tournament.id, key=key, at=at if is_about_the_start else None)


def retract_pause(tournament: Tournament, user_id: str) -> None:
    retract(Notice.objects.filter(user=user_id, key=tournament.id, kind=PAUSED.code))


def notify_everyone(kind: Kind, tournament: Tournament, *, but: str | None = None) -> None:
    entrants = tournament.entries.filter(status__in=Entry.IN).values_list("user", flat=True)
    told = {*entrants, tournament.host_id or ""} - {but, ""}
    readers = readers_of(tournament.club)
    notify_users(kind, tournament, told if readers is None else told & {*readers})
