"""The notices sent to a series' players and host."""

from django.utils.translation import gettext_lazy

from games.engine.views import Json
from games.models import Notice
from games.notices.kinds import Kind, Subject, action, quoted_title
from games.notices.services import notify, retract

from .kinds import kind_of
from .models import Entrant, Series


def subject_of(series_id: str) -> Subject:
    series, unnamed = Series.objects.filter(pk=series_id).first(), gettext_lazy("your series")
    if series is None:
        return Subject(unnamed, None, [series_id])
    usual = Subject(quoted_title(series.name, unnamed), f"/series/{series_id}", [series_id])
    return kind_of(series).notice_subject(series, usual)


def _series(notice: Notice) -> Subject:
    return subject_of(notice.subject)


def _request(notice: Notice) -> Subject:
    return _series(notice)._replace(ids=[notice.other_id])


def _answers(notice: Notice) -> list[Json]:
    route, body = f"/series/{notice.subject}", {"user": notice.other_id}
    return [
        action(gettext_lazy("Admit"), f"{route}/admit", body),
        action(gettext_lazy("Refuse"), f"{route}/leave", body),
    ]


_GO = gettext_lazy("See the series")
ASKING = Kind(
    "series_asking", gettext_lazy("%(name)s asks to join %(title)s."), _request, _GO, True, _answers
)
ADMITTED = Kind(
    "series_admitted", gettext_lazy("The host has let you into %(title)s."), _series, _GO
)
REFUSED = Kind(
    "series_refused", gettext_lazy("The host has not let you into %(title)s."), _series, _GO
)
REMOVED = Kind(
    "series_removed", gettext_lazy("The host has removed you from %(title)s."), _series, _GO
)
VOID = Kind(
    "series_void",
    gettext_lazy(
        "The host has voided round %(round)s of %(title)s. It scores nothing, and will be played "
        "again."
    ),
    _series,
    _GO,
)
VOID_FOR_GOOD = Kind(
    "series_void_for_good",
    gettext_lazy("The host has voided round %(round)s of %(title)s. It scores nothing."),
    _series,
    _GO,
)
STOPPED = Kind(
    "series_stopped",
    gettext_lazy("%(title)s has ended early."),
    _series,
    gettext_lazy("See the standings"),
    True,
)
FINISHED = Kind(
    "series_finished",
    gettext_lazy("%(title)s has finished."),
    _series,
    gettext_lazy("See the standings"),
    repeats_page=True,
)


def notify_entrant(kind: Kind, series_id: str, user_id: str) -> None:
    notify(kind, [user_id], series_id, key=f"entry {series_id}")


def notify_everyone(kind: Kind, series: Series, *, with_host: bool, round_number: int = 0) -> None:
    """Notify everyone who plays in the series or has asked to join it."""
    statuses = [Entrant.Status.PLAYING, Entrant.Status.ASKING]
    entrants = series.entrants.filter(status__in=statuses).values_list("user", flat=True)
    people = {*entrants, series.host_id} if with_host else {*entrants} - {series.host_id}
    key = f"{series.id} {round_number}"
    notify(kind, people, series.id, key=key, round=round_number)


def retract_ending(series: Series) -> None:
    retract(Notice.objects.filter(key=f"{series.id} 0"))


def ask_host(series: Series, user_id: str) -> None:
    notify(
        ASKING, [series.host_id], series.id, key=f"asking {series.id} {user_id}", other_id=user_id
    )


def retract_request(series_id: str, user_id: str) -> None:
    retract(Notice.objects.filter(key=f"asking {series_id} {user_id}"))


def retract_requests(series: Series) -> None:
    retract(Notice.objects.filter(user=series.host_id, subject=series.id, kind=ASKING.code))
