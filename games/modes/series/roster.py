"""A series' list of entrants. Callers hold the lock of the series, or of its waiting round."""

from django.utils.translation import gettext

from games.errors import Forbidden, RaceFull
from games.models import Game, User

from . import notices
from .models import Entrant, Series


def set_entry(series_id: str, user_id: str, status: Entrant.Status) -> None:
    entrants = Entrant.objects.filter(series=series_id)
    if entrants.exclude(user=user_id).count() >= Series.MAX_ENTRANTS:
        raise RaceFull(
            gettext("A series takes at most %(limit)s people over its rounds.")
            % {"limit": Series.MAX_ENTRANTS}
        )
    entrants.update_or_create(series_id=series_id, user_id=user_id, defaults={"status": status})
    if status != Entrant.Status.ASKING:
        notices.retract_request(series_id, user_id)


def end_entry(series_id: str, user_id: str, *, is_removal: bool) -> None:
    """Mark a user as having left or been removed from a series, or drop their request to join."""
    entry = Entrant.objects.filter(series=series_id, user=user_id)
    entry = entry.exclude(status=Entrant.Status.REMOVED)
    status = entry.values_list("status", flat=True).first()
    was_asking = status == Entrant.Status.ASKING
    notices.retract_request(series_id, user_id)
    if is_removal and status:
        notices.notify_entrant(
            notices.REFUSED if was_asking else notices.REMOVED, series_id, user_id
        )
    if is_removal and not was_asking:
        entry.update(status=Entrant.Status.REMOVED)
    elif Game.objects.filter(race__series_round__series=series_id, user=user_id).exists():
        entry.update(status=Entrant.Status.LEFT)
    else:
        entry.delete()


def refuse_if_removed(series_id: str, user: User) -> None:
    removed = user.entries.filter(series=series_id, status=Entrant.Status.REMOVED)
    if not user.house_level and removed.exists():
        raise Forbidden(gettext("The host has removed you from this series."))
