"""The notices sent to a club's members."""

from django.utils.translation import gettext_lazy

from games.models import Notice
from games.notices.kinds import Kind, Subject, quoted_title

from .models import Club


def _club(notice: Notice) -> Subject:
    name = Club.objects.filter(pk=notice.subject).values_list("name", flat=True).first()
    path = None if name is None else f"/clubs/{notice.subject}"
    return Subject(quoted_title(name or "", gettext_lazy("your club")), path, [notice.subject])


def _without_link(notice: Notice) -> Subject:
    return Subject(_club(notice).title)


_GO = gettext_lazy("See the club")

REMOVED = Kind(
    "club_removed", gettext_lazy("An organiser has removed you from %(title)s."), _without_link
)
NOW_MEMBER = Kind("club_member", gettext_lazy("You are now a member of %(title)s."), _club, _GO)
NOW_ORGANISER = Kind(
    "club_organiser", gettext_lazy("You are now an organiser of %(title)s."), _club, _GO
)
NOW_OWNER = Kind("club_owner", gettext_lazy("You are now the owner of %(title)s."), _club, _GO)
ANNOUNCED = Kind(
    "club_announcement", gettext_lazy("%(title)s has a new announcement."), _club, _GO, True
)
CODES_ENDED = Kind(
    "club_codes_ended",
    gettext_lazy(
        "Some sign-in codes of %(title)s no longer work, because whoever made them is out of the "
        "club. Make new ones for those members."
    ),
    _club,
    _GO,
)
