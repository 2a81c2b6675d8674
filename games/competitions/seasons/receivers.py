"""The seasons' receivers for finals, and for changes to accounts and clubs."""

from datetime import datetime
from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext

from games.accounts.events import erasing_user, exporting_user, user_deactivated, user_renamed
from games.accounts.titles import TitledModel, titled_models
from games.competitions.clubs.events import club_closing, member_leaving, organiser_stepping_down
from games.competitions.clubs.models import Club
from games.competitions.clubs.selectors import clubs_of, lead_organiser
from games.competitions.tournaments.events import rescheduling, seeding_knockout
from games.competitions.tournaments.models import Tournament
from games.competitions.tournaments.selectors import live_tournaments
from games.engine.views import Json
from games.errors import Invalid
from games.models import User
from games.modes.series import entries
from games.modes.series.services import hand_over, lock_series

from .finals import seat_finalists
from .locking import post_bulletin
from .models import Night, Season
from .selectors import nights_to_come
from .services import stop_season


@receiver(seeding_knockout)
def seed_final(tournament: Tournament, **kwargs: Any) -> None:
    if season := Season.objects.filter(final=tournament).first():
        seat_finalists(season, tournament)


@receiver(rescheduling)
def keep_final_after_the_nights(tournament: Tournament, at: datetime, **kwargs: Any) -> None:
    if nights_to_come().filter(season__final=tournament, scheduled_at__gte=at).exists():
        problem = gettext("That is not after the season’s last night. Move the nights first.")
        raise Invalid({"scheduled_at": [problem]})


@receiver(organiser_stepping_down)
def pass_on_open_nights(club: Club, user_id: str, **kwargs: Any) -> None:
    for series_id in _open_series_to_lock(club):
        with lock_series(series_id) as series:
            if series.host_id == user_id:
                hand_over(series, lead_organiser(club))


@receiver(member_leaving)
def leave_open_nights(club: Club, user_id: str, **kwargs: Any) -> None:
    # Each is left even if they are not in it, since they may be joining it at this moment.
    for series_id in _open_series_to_lock(club):
        entries.leave(series_id, User.objects.get(pk=user_id))


def _open_series_to_lock(club: Club) -> list[str]:
    """Return the ids of a club's open nights. Its tournaments are locked first, as everywhere."""
    list(live_tournaments().filter(club=club).order_by("pk").select_for_update(no_key=True))
    nights = Night.objects.filter(season__club=club, status=Night.Status.OPEN).exclude(series=None)
    return sorted(nights.values_list("series", flat=True))


@receiver(club_closing)
def stop_clubs_seasons(club: Club, **kwargs: Any) -> None:
    for season_id in sorted(club.seasons.values_list("pk", flat=True)):
        stop_season(season_id, None)


@receiver([user_renamed, user_deactivated])
def republish_tables(user: User, **kwargs: Any) -> None:
    for season in {
        night.season for night in nights_to_come().filter(season__club__in=clubs_of(user))
    }:
        post_bulletin(season)


@receiver(erasing_user)
def erase_names_of_closed_clubs_seasons(user: User, **kwargs: Any) -> None:
    user.hosted_seasons.filter(club__owner=user).update(name="")


@receiver(exporting_user)
def export_hosted_seasons(user: User, origin: str, **kwargs: Any) -> Json:
    return {"hosted_seasons": list(user.hosted_seasons.order_by("created_at").values("id", "name"))}


titled_models.append(TitledModel(Season, "host", announce=post_bulletin))
