"""The notices sent to a contest's players and host."""

from games.models import Notice
from games.notices.kinds import Kind, Subject, quoted_title

from .models import Contest


def _contest(notice: Notice) -> Subject:
    name = Contest.objects.filter(pk=notice.subject).values_list("name", flat=True).first()
    path = None if name is None else f"/contests/{notice.subject}"
    return Subject(quoted_title(name or "", "your contest"), path, [notice.subject])


FINISHED = Kind("contest_finished", "{title} has finished.", _contest, "See the result", True)
PLACED = Kind(
    "contest_placed",
    "{title} has finished: place {place} of {players}.",
    _contest,
    "See the result",
    repeats_page=True,
)
POSTPONED = Kind(
    "contest_postponed",
    "The site was down when {title} was due to close, so it closes later.",
    _contest,
)
SEAT_FREED = Kind("contest_seat_freed", "Your seat in {title} has been freed.", _contest)
