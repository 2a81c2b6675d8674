"""The notices sent to a contest's players and host."""

from django.utils.translation import gettext_lazy

from games.models import Notice
from games.notices.kinds import Kind, Subject, quoted_title

from .models import Contest


def _contest(notice: Notice) -> Subject:
    name = Contest.objects.filter(pk=notice.subject).values_list("name", flat=True).first()
    path = None if name is None else f"/contests/{notice.subject}"
    return Subject(quoted_title(name or "", gettext_lazy("your contest")), path, [notice.subject])


FINISHED = Kind(
    "contest_finished",
    gettext_lazy("%(title)s has finished."),
    _contest,
    gettext_lazy("See the result"),
    True,
)
PLACED = Kind(
    "contest_placed",
    gettext_lazy("%(title)s has finished: place %(place)s of %(players)s."),
    _contest,
    gettext_lazy("See the result"),
    repeats_page=True,
)
POSTPONED = Kind(
    "contest_postponed",
    gettext_lazy("The site was down when %(title)s was due to close, so it closes later."),
    _contest,
)
SEAT_FREED = Kind(
    "contest_seat_freed", gettext_lazy("Your seat in %(title)s has been freed."), _contest
)
