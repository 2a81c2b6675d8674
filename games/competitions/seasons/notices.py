"""The notices sent to a club's members about its nights."""

from django.utils.translation import gettext_lazy

from games import clock
from games.competitions.clubs.selectors import member_ids
from games.models import Notice
from games.notices.kinds import Kind, Subject, quoted_title
from games.notices.services import notify, retract

from .models import Night, Season


def _season(notice: Notice) -> Subject:
    name = Season.objects.values_list("name", flat=True).get(pk=notice.subject)
    title = quoted_title(name, gettext_lazy("your club’s season"))
    return Subject(title, f"/seasons/{notice.subject}", [notice.subject])


def _open_night(notice: Notice) -> Subject:
    """Link to the club, whose page takes a member into the night."""
    club_id = Season.objects.values_list("club", flat=True).get(pk=notice.subject)
    ids = [club_id, notice.values["series"]]
    return _season(notice)._replace(path=f"/clubs/{club_id}", ids=ids)


_GO = gettext_lazy("See the season")

PLANNED = Kind("season_planned", gettext_lazy("%(title)s has been planned."), _season, _GO, True)
OPEN = Kind(
    "night_open",
    gettext_lazy("Night %(number)s of %(title)s is open."),
    _open_night,
    gettext_lazy("Join in"),
    True,
)
MOVED = Kind(
    "night_moved", gettext_lazy("Night %(number)s of %(title)s has a new time."), _season, _GO
)
CANCELLED = Kind(
    "night_cancelled", gettext_lazy("Night %(number)s of %(title)s is cancelled."), _season, _GO
)
STOPPED = Kind("season_stopped", gettext_lazy("%(title)s has ended early."), _season, _GO)


def notify_members(kind: Kind, night: Night, *, but: str | None = None) -> None:
    """Tell the club's members of a night, in place of any unread news of that night."""
    notify(
        kind,
        member_ids(night.season.club) - {but or ""},
        night.season_id,
        key=_key(night),
        number=night.number,
        series=night.series_id,
        at=None if kind is STOPPED else clock.timestamp(night.scheduled_at),
    )


def retract_news(night: Night) -> None:
    retract(Notice.objects.filter(key=_key(night), read_at=None))


def _key(night: Night) -> str:
    return f"night {night.season_id} {night.number}"
