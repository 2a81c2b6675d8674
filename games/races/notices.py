"""The notices sent to a race's players and host. Callers hold the race's lock."""

from collections.abc import Iterable, Sequence
from typing import Literal

from django.utils.translation import gettext_lazy

from games import clock
from games.engine.views import Json
from games.models import Game, Notice, Race
from games.notices.kinds import Kind, Subject, action, interpolate_lazy, isolated_name
from games.notices.services import notify, retract

from .kinds import all_policies, policy_of
from .selectors import seated_ids


def _race(notice: Notice) -> Subject:
    # Translators: This and "your race" are the %(title)s of notices, and are never inflected.
    named = gettext_lazy("your race with %(name)s")
    title = (
        interpolate_lazy(named, name=isolated_name(notice.other))
        if notice.other
        else gettext_lazy("your race")
    )
    if notice.race is None:  # the race was cancelled and has since been deleted
        return Subject(title)
    subject = policy_of(notice.race).notice_subject(notice.race, title)
    others = [each for policy in all_policies() for each in policy.also_shown_by(notice.race)]
    return subject._replace(ids=[*subject.ids, *others])


def _own_page(notice: Notice) -> Subject:
    return _race(notice)._replace(ids=[notice.subject])


def _start(notice: Notice) -> list[Json]:
    return [action(gettext_lazy("Start it"), f"/races/{notice.subject}/start", {}, opens_page=True)]


RESULT = Kind(
    "race_finished",
    gettext_lazy("%(title)s is over: place %(place)s of %(players)s."),
    _race,
    gettext_lazy("See the result"),
    True,
)
CANCELLED = Kind(
    "race_cancelled", gettext_lazy("%(title)s was called off."), _race, repeats_page=True
)
REMOVED = Kind(
    "race_removed",
    gettext_lazy("The host has removed you from %(title)s."),
    _race,
    repeats_page=True,
)
LEFT_OUT = Kind(
    "race_missed", gettext_lazy("You were not ready when %(title)s began, so you missed it."), _race
)
ALL_READY = Kind(
    "race_ready",
    gettext_lazy("The players of %(title)s are ready, and are waiting for you to start it."),
    _own_page,
    repeats_page=True,
    actions=_start,
)
POSTPONED = Kind(
    "race_postponed",
    gettext_lazy("The site was down when %(title)s was due, so it has a new time."),
    _race,
)
UNSCHEDULED = Kind(
    "race_unscheduled",
    gettext_lazy(
        "Too few came back to %(title)s after the site was down, so it now has no set time."
    ),
    _race,
)
RESCHEDULED = Kind(
    "race_rescheduled", gettext_lazy("The host has given %(title)s a new time."), _race
)
UNRATED = Kind(
    "race_unrated",
    gettext_lazy("The site was down for so long that %(title)s changes no rating."),
    _race,
)
PAUSED = Kind(
    "race_paused",
    gettext_lazy("The site was down during your game. Its clock waits a while for your next move."),
    _race,
    gettext_lazy("Go on playing"),
    repeats_page=True,
)


def notify_users(kind: Kind, race: Race, user_ids: Iterable[str]) -> None:
    """Send these users a notice about the race, replacing an earlier unread one."""
    notify(kind, user_ids, race.id, race=race)


def notify_of_new_time(kind: Kind, race: Race, *, but: str | None = None) -> None:
    at = race.scheduled_at and clock.timestamp(race.scheduled_at)
    people = {race.host_id, *seated_ids(race)} - {but}
    notify(kind, people, race.id, key=f"time {race.id}", race=race, at=at)


def notify_of_pause(race: Race, until_ms: int) -> None:
    until = clock.timestamp(clock.to_datetime(until_ms))
    notify(PAUSED, seated_ids(race), race.id, key=f"pause {race.id}", race=race, at=until)


def notify_of_lost_rating(race: Race) -> None:
    notify(UNRATED, seated_ids(race), race.id, key=f"unrated {race.id}", race=race)


def notify_of_status(race: Race, old_status: str) -> None:
    """Send and retract the notices that follow from a change in the race's status."""
    if old_status == Race.Status.WAITING and (
        race.seats > 2 or race.scheduled_at or race.postponed
    ):
        retract_notices(race, "start", "time")
    if race.seats == 1:
        return
    if race.status == Race.Status.FINISHED:
        _notify_of_results(race, race.roster)
    elif race.status == Race.Status.CANCELLED and policy_of(race).sends_cancel_notice:
        notify_users(CANCELLED, race, {race.host_id, *seated_ids(race)} - {*(race.leavers or ())})


def _notify_of_results(race: Race, games: Sequence[Game]) -> None:
    """Notify players of their results, except bots, removed players and whoever ended the race.

    A player whose move ended the race has already seen the result.
    """
    for game in games:
        has_seen_it = game.status != Game.Status.TIMED_OUT and game.ms == race.ended_ms
        if not (has_seen_it or game.user.bot or game.user_id in race.removed):
            rivals = [other.user_id for other in games if other is not game]
            notify(
                RESULT,
                [game.user_id],
                race.id,
                key=policy_of(race).result_notice_key(race),
                race=race,
                other_id=rivals[0] if len(rivals) == 1 else None,
                place=game.place,
                players=len(games),
            )


def ask_host_to_start(race: Race, games: Sequence[Game]) -> None:
    """Ask the host to start if all other players are ready, and otherwise retract the request."""
    others = [game for game in games if game.user_id != race.host_id]
    is_awaited = (
        len(games) > 1
        and all(game.ready for game in others)
        and not all(game.user.house_level for game in others)
    )
    asked = Notice.objects.filter(key=f"start {race.id}")
    if not is_awaited:
        retract(asked)
    elif not asked.exists():  # sending it again would undo the host's dismissal
        notify(ALL_READY, [race.host_id], race.id, key=f"start {race.id}", race=race)


def retract_notices(race: Race, *topics: Literal["start", "time", "pause"]) -> None:
    retract(Notice.objects.filter(key__in=[f"{topic} {race.id}" for topic in topics]))
